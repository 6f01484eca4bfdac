title:
  en: Scaling by hand next to an autoscaler
  ko: 오토스케일러가 있을 때 직접 스케일링하기
description:
  en: >
    A Deployment has a HorizontalPodAutoscaler, in a cluster without a metrics server. You scale
    the Deployment by hand, twice. Say which pods exist after each wait.
  ko: >
    메트릭 서버가 없는 클러스터에서 디플로이먼트에 HorizontalPodAutoscaler가 붙어 있습니다.
    디플로이먼트를 두 번 직접 스케일링합니다. 대기가 끝날 때마다 어떤 파드가 있는지 답하세요.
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
  - run: kubectl autoscale deployment web --min=2 --max=4 --cpu=50%

  - run: kubectl scale deployment web --replicas=6

  - id: after-six
    wait: 30s
    ask: {points: 2}
    expect:
      pods:
        - {name: web-*, count: 4, owner: ReplicaSet/web-#1}
    explanation:
      en: >
        The autoscaler writes the same `replicas` field that you did. It needs no metrics to see
        that six is over its maximum, and sets four.
      ko: >
        오토스케일러도 같은 `replicas` 필드를 씁니다. 6이 최댓값을 넘는다는 것은 메트릭이 없어도
        알 수 있으므로 4로 줄입니다.

  - run: kubectl scale deployment web --replicas=0

  - id: after-zero
    wait: 30s
    ask: {points: 2}
    allow: [catches-nothing] # tests the autoscaler's exception
    expect:
      pods: []
    explanation:
      en: >
        Zero is the exception: it switches autoscaling off until someone scales the Deployment up
        again. The minimum is not restored.
      ko: >
        0은 예외입니다. 누군가 디플로이먼트를 다시 스케일 업할 때까지 오토스케일링이 꺼지므로
        최솟값으로 돌아가지 않습니다.
