title:
  en: Starting pods by hand next to a ReplicaSet
  ko: 레플리카셋 옆에서 파드 직접 실행하기
description:
  en: >
    A ReplicaSet runs three pods. You start two more by hand, from an image that runs but never
    turns ready. Say which pods exist after each command, and who owns them.
  ko: >
    레플리카셋이 파드 세 개를 실행하고 있습니다. 실행은 되지만 준비 상태가 되지 않는 이미지로 파드
    두 개를 직접 실행합니다. 각 명령 뒤에 어떤 파드가 있고 소유자는 무엇인지 답하세요.
tags: [replicaset]
images:
  "app:slow": never-ready
files:
  frontend.yaml: |
    apiVersion: apps/v1
    kind: ReplicaSet
    metadata:
      name: frontend
    spec:
      replicas: 3
      selector:
        matchLabels: {tier: frontend}
      template:
        metadata:
          labels: {tier: frontend}
        spec:
          containers:
            - name: nginx
              image: nginx:1.27
objects: [frontend.yaml]
steps:
  - id: run-first
    run: kubectl run first --image=app:slow --labels=tier=frontend
    ask: {points: 2}
    expect:
      pods:
        - {name: frontend-*, count: 3, owner: ReplicaSet/frontend, born: 0}
    explanation:
      en: >
        The command succeeds, but the new pod matches the selector and has no owner, so the
        ReplicaSet adopts it. That makes four where three are wanted. A pod that is not ready goes
        before one that is, so `first` is deleted at once.
      ko: >
        명령은 성공하지만, 새 파드가 셀렉터와 일치하고 소유자가 없으므로 레플리카셋이 입양합니다.
        세 개여야 하는데 네 개가 되었고, 준비되지 않은 파드부터 삭제하므로 `first`가 곧바로
        삭제됩니다.

  - id: run-second
    run: kubectl run second --image=app:slow --labels=tier=backend
    ask: true
    expect:
      pods:
        - {name: frontend-*, count: 3, owner: ReplicaSet/frontend, born: 0}
        - {name: second, owner: none, ready: false}
    explanation:
      en: >
        `tier=backend` does not match the selector, so the ReplicaSet neither counts this pod nor
        touches it.
      ko: >
        `tier=backend`는 셀렉터와 일치하지 않으므로 레플리카셋은 이 파드를 세지도 건드리지도
        않습니다.
