title:
  en: A rolling update with a partition
  ko: 파티션이 있는 롤링 업데이트
description:
  en: >
    A StatefulSet runs three pods of `db:1.0`, and its update strategy has a `partition`. Say
    which pods exist after each command, and which image each one runs.
  ko: >
    스테이트풀셋이 `db:1.0` 파드 세 개를 실행하고 있고, 업데이트 전략에 `partition`이 있습니다. 각
    명령 뒤에 어떤 파드가 있고 각각 어떤 이미지를 실행하는지 답하세요.
tags: [statefulset, rollout]
files:
  db.yaml: |
    apiVersion: apps/v1
    kind: StatefulSet
    metadata:
      name: db
    spec:
      replicas: 3
      serviceName: db
      updateStrategy:
        rollingUpdate: {partition: 2}
      selector:
        matchLabels: {app: db}
      template:
        metadata:
          labels: {app: db}
        spec:
          containers:
            - name: db
              image: db:1.0
objects: [db.yaml]
steps:
  - id: set-image
    run: kubectl set image statefulset/db db=db:2.0
    ask: {points: 2, fields: [pods, owners, images, rejected]}
    expect:
      pods:
        - {name: db-0, owner: StatefulSet/db, image: "db:1.0"}
        - {name: db-1, owner: StatefulSet/db, image: "db:1.0"}
        - {name: db-2, owner: StatefulSet/db, image: "db:2.0"}
    explanation:
      en: >
        Only pods whose ordinal is at least the partition are updated. `db-2` tries the new image
        alone.
      ko: >
        번호가 파티션 값 이상인 파드만 업데이트됩니다. `db-2` 혼자 새 이미지를 시험합니다.

  - id: delete
    run: kubectl delete pod db-0
    ask: {points: 2, fields: [pods, owners, images, rejected]}
    expect:
      pods:
        - {name: db-0, owner: StatefulSet/db, image: "db:1.0", born: 2}
        - {name: db-1, owner: StatefulSet/db, image: "db:1.0"}
        - {name: db-2, owner: StatefulSet/db, image: "db:2.0"}
    explanation:
      en: >
        Below the partition, even a replacement is made from the old revision. A ReplicaSet would
        have used the new template.
      ko: >
        파티션보다 번호가 작으면 대체 파드도 이전 리비전으로 만듭니다. 레플리카셋이었다면 새
        템플릿을 썼을 것입니다.

  - id: patch
    run: kubectl patch statefulset db -p '{"spec":{"updateStrategy":{"rollingUpdate":{"partition":0}}}}'
    ask: {fields: [pods, owners, images, born, rejected]}
    expect:
      pods:
        - {name: db-0, owner: StatefulSet/db, image: "db:2.0", born: 3}
        - {name: db-1, owner: StatefulSet/db, image: "db:2.0", born: 3}
        - {name: db-2, owner: StatefulSet/db, image: "db:2.0", born: 1}
    explanation:
      en: >
        The rollout goes on downwards: `db-1` is replaced, then `db-0`. `db-2` is up to date and
        stays.
      ko: >
        롤아웃이 큰 번호부터 이어져 `db-1`, `db-0` 순으로 교체됩니다. `db-2`는 이미 최신이므로
        그대로입니다.
