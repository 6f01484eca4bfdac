title:
  en: Scaling a StatefulSet with a failing probe
  ko: 프로브가 실패할 때 스테이트풀셋 스케일링하기
description:
  en: >
    A StatefulSet runs two pods. The readiness probe of one fails for a while, and meanwhile you
    scale up. Say which pods exist, and who owns them.
  ko: >
    스테이트풀셋이 파드 두 개를 실행하고 있습니다. 한 파드의 준비성 프로브가 한동안 실패하고,
    그사이에 스케일 업합니다. 어떤 파드가 있고 소유자는 무엇인지 답하세요.
tags: [statefulset]
files:
  db.yaml: |
    apiVersion: apps/v1
    kind: StatefulSet
    metadata:
      name: db
    spec:
      replicas: 2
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
objects: [db.yaml]
steps:
  - unready: db-0

  - id: scale
    run: kubectl scale statefulset db --replicas=4
    ask: {points: 2}
    expect:
      pods:
        - {name: db-0, owner: StatefulSet/db, ready: false}
        - {name: db-1, owner: StatefulSet/db, ready: true}
    explanation:
      en: >
        Under the default policy, `OrderedReady`, a pod is made only when all those before it are
        ready. `db-0` is not, so nothing is added, and it is not replaced either.
      ko: >
        기본 정책인 `OrderedReady`에서는 앞 번호의 파드가 모두 준비되어야 다음 파드를 만듭니다.
        `db-0`이 준비되지 않았으므로 아무것도 추가되지 않고, `db-0`이 교체되지도 않습니다.

  - id: probe
    ready: db-0
    ask: true
    allow: [catches-nothing] # shows how the wait ends
    expect:
      pods:
        - {name: db-0, owner: StatefulSet/db}
        - {name: db-1, owner: StatefulSet/db}
        - {name: db-2, owner: StatefulSet/db, born: 3}
        - {name: db-3, owner: StatefulSet/db, born: 3}
    explanation:
      en: >
        The controller carries on: it makes `db-2`, waits until that is ready, and makes `db-3`.
      ko: >
        컨트롤러가 하던 일을 이어 갑니다. `db-2`를 만들고, 준비되기를 기다린 다음 `db-3`을
        만듭니다.
