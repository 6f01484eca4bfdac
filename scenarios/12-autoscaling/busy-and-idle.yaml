title:
  en: An autoscaler as the load rises and falls
  ko: 부하가 늘고 줄 때의 오토스케일러
description:
  en: >
    A Deployment runs two pods and gets a HorizontalPodAutoscaler. Each `load` is the total CPU,
    which the pods share evenly. Say which pods exist after each wait.
  ko: >
    파드 두 개를 실행하는 디플로이먼트에 HorizontalPodAutoscaler를 붙입니다. `load`는 CPU 사용량의
    합계이며 파드가 고르게 나눠 받습니다. 대기가 끝날 때마다 어떤 파드가 있는지 답하세요.
tags: [autoscaler, deployment]
files:
  web.yaml: |
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: web
    spec:
      replicas: 2
      selector:
        matchLabels: {app: web}
      template:
        metadata:
          labels: {app: web}
        spec:
          containers:
            - name: nginx
              image: nginx:1.27
              resources:
                requests: {cpu: 200m}
objects: [web.yaml]
steps:
  - run: kubectl autoscale deployment web --min=1 --max=10 --cpu=50%

  - load: {target: deployment/web, cpu: 400m}

  - id: busy
    wait: 1m
    ask: {points: 2}
    expect:
      pods:
        - {name: web-*, count: 4, owner: ReplicaSet/web-#1}
    explanation:
      en: >
        The target is 50% of the 200m request, or 100m for each pod. 400m takes four pods.
      ko: >
        목표는 요청량 200m의 50%, 즉 파드당 100m입니다. 400m에는 파드 네 개가 필요합니다.

  - load: {target: deployment/web, cpu: 80m}

  - id: after-2-minutes
    wait: 2m
    ask: {points: 2}
    expect:
      pods:
        - {name: web-*, count: 4, owner: ReplicaSet/web-#1}
    explanation:
      en: >
        One pod would do, but the autoscaler scales down only to its highest recommendation of the
        last five minutes, which is still four.
      ko: >
        파드 하나면 충분하지만, 오토스케일러는 최근 5분 동안의 권장값 중 가장 큰 값까지만
        줄입니다. 그 값은 아직 4입니다.

  - id: after-4-more-minutes
    wait: 4m
    ask: true
    expect:
      pods:
        - {name: web-*, owner: ReplicaSet/web-#1}
    explanation:
      en: >
        The load has been low for more than five minutes, so the Deployment shrinks to one pod.
      ko: >
        부하가 낮은 상태로 5분이 넘게 지났으므로 디플로이먼트가 파드 하나로 줄어듭니다.
