title:
  en: The Recreate strategy and a bad image
  ko: Recreate 전략과 잘못된 이미지
description:
  en: >
    A Deployment with the strategy `Recreate` runs three pods. The image `ngnix:1.28` cannot be
    pulled. Say which pods exist after each command, and which ReplicaSet owns them.
  ko: >
    `Recreate` 전략을 쓰는 디플로이먼트가 파드 세 개를 실행하고 있습니다. `ngnix:1.28` 이미지는
    가져올 수 없습니다. 각 명령 뒤에 어떤 파드가 있고 어느 레플리카셋이 소유하는지 답하세요.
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
      replicas: 3
      strategy: {type: Recreate}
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
    ask: {points: 2, fields: [pods, owners, ready, rejected]}
    expect:
      pods:
        - {name: web-*, count: 3, owner: ReplicaSet/web-#2, ready: false}
    explanation:
      en: >
        `Recreate` deletes every old pod before it makes a new one. No new pod can start, so the
        application is down until someone acts.
      ko: >
        `Recreate`는 이전 파드를 모두 삭제한 뒤에 새 파드를 만듭니다. 새 파드가 하나도 시작되지
        못하므로 누군가 조치할 때까지 애플리케이션이 중단됩니다.

  - id: undo
    run: kubectl rollout undo deployment/web
    ask: {fields: [pods, owners, born, rejected]}
    expect:
      pods:
        - {name: web-*, count: 3, owner: ReplicaSet/web-#1, ready: true, born: 2}
    explanation:
      en: >
        The first ReplicaSet is used again, but its pods are gone, so all three are new.
      ko: >
        첫 번째 레플리카셋이 다시 쓰이지만 그 파드는 이미 삭제되었으므로 세 개 모두 새 파드입니다.
