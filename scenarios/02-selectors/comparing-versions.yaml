title:
  en: Selecting pods by version number
  ko: 버전 번호로 파드 선택하기
description:
  en: >
    Two pods carry a numeric `version` label. You try to select the higher one, first with a
    ReplicaSet and then on the command line. Say whether each command is refused, and which pods
    exist afterwards.
  ko: >
    두 파드에 숫자로 된 `version` 레이블이 있습니다. 버전이 높은 쪽을 먼저 레플리카셋으로,
    다음에는 명령줄에서 선택해 봅니다. 각 명령이 거부되는지, 그 뒤에 어떤 파드가 있는지 답하세요.
tags: [replicaset, expressions, validation]
files:
  pods.yaml: |
    apiVersion: v1
    kind: Pod
    metadata:
      name: one
      labels: {version: "1"}
    spec:
      containers:
        - name: nginx
          image: nginx:1.27
    ---
    apiVersion: v1
    kind: Pod
    metadata:
      name: three
      labels: {version: "3"}
    spec:
      containers:
        - name: nginx
          image: nginx:1.27
  newer.yaml: |
    apiVersion: apps/v1
    kind: ReplicaSet
    metadata:
      name: newer
    spec:
      replicas: 2
      selector:
        matchExpressions:
          - {key: version, operator: Gt, values: ["2"]}
      template:
        metadata:
          labels: {version: "3"}
        spec:
          containers:
            - name: nginx
              image: nginx:1.27
objects: [pods.yaml]
steps:
  - id: replicaset
    run: kubectl apply -f newer.yaml
    ask: {points: 2}
    allow: [catches-nothing] # tests validation
    expect:
      rejected: true
      pods:
        - {name: one, owner: none}
        - {name: three, owner: none}
      workloads: []
    explanation:
      en: >
        Refused, although some tutorials list `Gt` and `Lt` here. A workload's selector has four
        operators: `In`, `NotIn`, `Exists` and `DoesNotExist`.
      ko: >
        거부됩니다. `Gt`와 `Lt`를 쓸 수 있다고 하는 튜토리얼도 있지만, 워크로드 셀렉터의 연산자는
        `In`, `NotIn`, `Exists`, `DoesNotExist` 네 가지뿐입니다.

  - id: command-line
    run: kubectl delete pods -l 'version>2'
    ask: true
    expect:
      pods:
        - {name: one, owner: none}
    explanation:
      en: >
        The selector syntax of `-l` does have `>` and `<`. They compare whole numbers, so `three`
        is deleted.
      ko: >
        `-l`의 셀렉터 문법에는 `>`와 `<`가 있습니다. 정수로 비교하므로 `three`가 삭제됩니다.
