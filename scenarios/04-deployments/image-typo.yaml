title:
  en: A rollout with a typo in the image
  ko: 이미지 이름에 오타가 있는 롤아웃
description:
  en: >
    A Deployment runs four pods with the default strategy: `maxSurge` and `maxUnavailable` are
    both 25%. The image `ngnix:1.28` cannot be pulled. Say which pods exist after each command,
    and which ReplicaSet owns them.
  ko: >
    디플로이먼트가 기본 전략으로 파드 네 개를 실행하고 있습니다. `maxSurge`와 `maxUnavailable`은
    모두 25%입니다. `ngnix:1.28` 이미지는 가져올 수 없습니다. 각 명령 뒤에 어떤 파드가 있고 어느
    레플리카셋이 소유하는지 답하세요.
tags: [deployment, rollout]
images:
  "ngnix:1.28": pull-error
files:
  web.yaml: |
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: web
    spec:
      replicas: 4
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
  - id: set-image
    run: kubectl set image deployment/web nginx=ngnix:1.28
    ask: {points: 3}
    expect:
      pods:
        - {name: web-*, count: 3, owner: ReplicaSet/web-#1, ready: true}
        - {name: web-*, count: 2, owner: ReplicaSet/web-#2, ready: false}
      workloads:
        - {name: Deployment/web, owner: none, desired: 4}
        - {name: ReplicaSet/web-#1, owner: Deployment/web, desired: 3}
        - {name: ReplicaSet/web-#2, owner: Deployment/web, desired: 2}
    explanation:
      en: >
        25% of four is one, so there may be five pods at most and three must be available. One old
        pod goes and two new ones start. They never turn ready, so the rollout stops there, and
        Kubernetes does not roll back by itself.
      ko: >
        4의 25%는 1이므로 파드는 최대 다섯 개이고 세 개는 사용 가능해야 합니다. 이전 파드 하나가
        삭제되고 새 파드 두 개가 생깁니다. 새 파드가 준비되지 않아 롤아웃은 거기서 멈추며,
        쿠버네티스는 스스로 롤백하지 않습니다.

  - id: undo
    run: kubectl rollout undo deployment/web
    ask: true
    expect:
      pods:
        - {name: web-*, count: 3, owner: ReplicaSet/web-#1, born: 0}
        - {name: web-*, owner: ReplicaSet/web-#1, born: 2}
      workloads:
        - {name: Deployment/web, owner: none, desired: 4}
        - {name: ReplicaSet/web-#1, owner: Deployment/web, desired: 4}
        - {name: ReplicaSet/web-#2, owner: Deployment/web, desired: 0}
    explanation:
      en: >
        The first ReplicaSet is the current one again. Its three pods stay, it makes a fourth, and
        the broken pods are deleted.
      ko: >
        첫 번째 레플리카셋이 다시 현재 레플리카셋이 됩니다. 파드 세 개는 그대로 있고 하나가
        추가되며, 실패한 파드는 삭제됩니다.
