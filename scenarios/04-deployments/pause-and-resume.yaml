title:
  en: Changing a paused Deployment
  ko: 일시 중지한 디플로이먼트 바꾸기
description:
  en: >
    A Deployment runs two pods of `nginx:1.27`. You pause it, make two changes, and resume it. Say
    which pods exist after each command, and which ReplicaSet owns them.
  ko: >
    디플로이먼트가 `nginx:1.27` 파드 두 개를 실행하고 있습니다. 일시 중지하고 두 가지를 바꾼 뒤
    재개합니다. 각 명령 뒤에 어떤 파드가 있고 어느 레플리카셋이 소유하는지 답하세요.
tags: [deployment, rollout]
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
objects: [web.yaml]
steps:
  - run: kubectl rollout pause deployment/web

  - id: set-image
    run: kubectl set image deployment/web nginx=nginx:1.28
    ask: true
    expect:
      pods:
        - {name: web-*, count: 2, owner: ReplicaSet/web-#1, image: "nginx:1.27"}
      workloads:
        - {name: Deployment/web, owner: none, desired: 2}
        - {name: ReplicaSet/web-#1, owner: Deployment/web, desired: 2}
    explanation:
      en: >
        The new template is stored, but a paused Deployment starts no rollout.
      ko: >
        새 템플릿은 저장되지만, 일시 중지된 디플로이먼트는 롤아웃을 시작하지 않습니다.

  - id: scale
    run: kubectl scale deployment web --replicas=3
    ask: {points: 2}
    expect:
      pods:
        - {name: web-*, count: 3, owner: ReplicaSet/web-#1, image: "nginx:1.27"}
      workloads:
        - {name: Deployment/web, owner: none, desired: 3}
        - {name: ReplicaSet/web-#1, owner: Deployment/web, desired: 3}
    explanation:
      en: >
        Pausing stops rollouts, not scaling. The only ReplicaSet grows, so the third pod runs the
        old image too.
      ko: >
        일시 중지는 롤아웃만 멈추고 스케일링은 막지 않습니다. 하나뿐인 레플리카셋이 커지므로 세
        번째 파드도 이전 이미지를 실행합니다.

  - id: resume
    run: kubectl rollout resume deployment/web
    ask: true
    expect:
      pods:
        - {name: web-*, count: 3, owner: ReplicaSet/web-#2, image: "nginx:1.28"}
      workloads:
        - {name: Deployment/web, owner: none, desired: 3}
        - {name: ReplicaSet/web-#1, owner: Deployment/web, desired: 0}
        - {name: ReplicaSet/web-#2, owner: Deployment/web, desired: 3}
    explanation:
      en: >
        The stored template is now rolled out through a new ReplicaSet.
      ko: >
        저장해 둔 템플릿이 이제 새 레플리카셋으로 롤아웃됩니다.
