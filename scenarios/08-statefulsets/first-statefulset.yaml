title:
  en: A StatefulSet with three replicas
  ko: 레플리카가 세 개인 스테이트풀셋
description:
  en: >
    You create a StatefulSet, delete its middle pod, and scale it down. Say which pods exist after
    each command, by name, and who owns them.
  ko: >
    스테이트풀셋을 만들고, 가운데 파드를 삭제하고, 스케일 다운합니다. 각 명령 뒤에 있는 파드의
    이름과 소유자를 답하세요.
tags: [statefulset]
files:
  db.yaml: |
    apiVersion: apps/v1
    kind: StatefulSet
    metadata:
      name: db
    spec:
      replicas: 3
      serviceName: db
      selector:
        matchLabels: {app: db}
      template:
        metadata:
          labels: {app: db}
        spec:
          containers:
            - name: db
              image: db:1.0
steps:
  - id: create
    run: kubectl apply -f db.yaml
    ask: true
    allow: [catches-nothing] # a warm-up
    expect:
      pods:
        - {name: db-0, owner: StatefulSet/db}
        - {name: db-1, owner: StatefulSet/db}
        - {name: db-2, owner: StatefulSet/db}
    explanation:
      en: >
        A StatefulSet owns its pods directly, and numbers them from 0.
      ko: >
        스테이트풀셋은 파드를 직접 소유하고 0부터 순서대로 번호를 붙입니다.

  - id: delete
    run: kubectl delete pods -l apps.kubernetes.io/pod-index=1
    ask: {points: 2, fields: [pods, owners, born, rejected]}
    expect:
      pods:
        - {name: db-0, owner: StatefulSet/db, born: 1}
        - {name: db-1, owner: StatefulSet/db, born: 2}
        - {name: db-2, owner: StatefulSet/db, born: 1}
    explanation:
      en: >
        The replacement is a new pod with a new UID, but it takes the old name, `db-1`.
      ko: >
        대체 파드는 UID가 다른 새 파드지만 이름은 전과 같은 `db-1`입니다.

  - id: scale
    run: kubectl scale statefulset db --replicas=2
    ask: {points: 2}
    expect:
      pods:
        - {name: db-0, owner: StatefulSet/db, born: 1}
        - {name: db-1, owner: StatefulSet/db, born: 2}
    explanation:
      en: >
        The highest ordinal goes first. Age plays no part, so `db-1` stays although it is the
        newest.
      ko: >
        번호가 가장 큰 파드부터 삭제됩니다. 나이는 상관없으므로 `db-1`은 가장 새로운 파드인데도
        남습니다.
