title:
  en: A rollout and its progress deadline
  ko: 롤아웃과 진행 기한
description:
  en: >
    A Deployment runs two pods, with `maxSurge` and `maxUnavailable` at their default of 25%. You
    give it an image that never turns ready, wait, and give it another. Say which pods exist, and
    which ReplicaSet owns them.
  ko: >
    디플로이먼트가 파드 두 개를 실행하고 있고 `maxSurge`와 `maxUnavailable`은 기본값인 25%입니다.
    준비 상태가 되지 않는 이미지로 바꾸고, 기다린 뒤, 또 다른 이미지로 바꿉니다. 어떤 파드가 있고
    어느 레플리카셋이 소유하는지 답하세요.
tags: [deployment, rollout]
images:
  "app:slow": never-ready
files:
  web.yaml: |
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: web
    spec:
      replicas: 2
      progressDeadlineSeconds: 30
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
  - run: kubectl set image deployment/web nginx=app:slow

  - id: after-1-minute
    wait: 1m
    ask: {points: 2}
    expect:
      pods:
        - {name: web-*, count: 2, owner: ReplicaSet/web-#1, ready: true, born: 0}
        - {name: web-*, owner: ReplicaSet/web-#2, ready: false}
    explanation:
      en: >
        With two replicas, one extra pod is allowed and none may be missing. The deadline has
        passed, but that only sets the condition `ProgressDeadlineExceeded`. Nothing is rolled
        back.
      ko: >
        레플리카가 두 개이면 파드가 하나 더 있는 것은 되지만 모자라서는 안 됩니다. 기한이 지났지만
        컨디션에 `ProgressDeadlineExceeded`가 기록될 뿐이고 롤백은 일어나지 않습니다.

  - id: set-image
    run: kubectl set image deployment/web nginx=nginx:1.28
    ask: {points: 2, fields: [pods, owners, controllers, rejected]}
    expect:
      pods:
        - {name: web-*, count: 2, owner: ReplicaSet/web-#3, ready: true}
      workloads:
        - {name: Deployment/web, owner: none, desired: 2}
        - {name: ReplicaSet/web-#1, owner: Deployment/web, desired: 0}
        - {name: ReplicaSet/web-#2, owner: Deployment/web, desired: 0}
        - {name: ReplicaSet/web-#3, owner: Deployment/web, desired: 2}
    explanation:
      en: >
        A stuck rollout does not block the next. A third ReplicaSet takes over, and the other two
        stay at zero as history.
      ko: >
        롤아웃이 멈춰 있어도 다음 롤아웃은 시작할 수 있습니다. 세 번째 레플리카셋이 넘겨받고,
        나머지 둘은 레플리카 0개인 기록으로 남습니다.
