title:
  en: Choosing nodes by version number
  ko: 버전 번호로 노드 고르기
description:
  en: >
    Two nodes carry a numeric `version` label, and a ReplicaSet's template compares it with `Gt`.
    Say whether each command is refused, which pods exist, and where they run.
  ko: >
    두 노드에 숫자로 된 `version` 레이블이 있고, 레플리카셋의 템플릿이 이를 `Gt`로 비교합니다. 각
    명령이 거부되는지, 어떤 파드가 어느 노드에 있는지 답하세요.
tags: [replicaset, nodes, expressions]
allow: [catches-nothing] # tests a rule of the scheduler
nodes:
  - {name: node-1, labels: {version: "1"}}
  - {name: node-2, labels: {version: "10"}}
files:
  web.yaml: |
    apiVersion: apps/v1
    kind: ReplicaSet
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
          affinity:
            nodeAffinity:
              requiredDuringSchedulingIgnoredDuringExecution:
                nodeSelectorTerms:
                  - matchExpressions:
                      - {key: version, operator: Gt, values: ["2"]}
steps:
  - id: create
    run: kubectl apply -f web.yaml
    ask: {fields: [pods, owners, node, rejected]}
    expect:
      pods:
        - {name: web-*, count: 2, owner: ReplicaSet/web, node: node-2}
    explanation:
      en: >
        Node affinity, unlike a workload's selector, has `Gt` and `Lt`. They compare numbers, so
        10 is greater than 2 and both pods run on `node-2`.
      ko: >
        워크로드의 셀렉터와 달리 노드 어피니티에는 `Gt`와 `Lt`가 있습니다. 숫자로 비교하므로 10은
        2보다 크고, 두 파드 모두 `node-2`에서 실행됩니다.

  - id: label
    run: kubectl label node node-2 version=2 --overwrite
    ask: {fields: [pods, owners, node, rejected]}
    expect:
      pods:
        - {name: web-*, count: 2, owner: ReplicaSet/web, node: node-2, born: 1}
    explanation:
      en: >
        No node fits now, but the rule is `IgnoredDuringExecution`: it is checked only when a pod
        is scheduled. Running pods stay.
      ko: >
        이제 조건에 맞는 노드가 없지만, 이 규칙은 `IgnoredDuringExecution`이어서 스케줄링할 때만
        확인합니다. 실행 중인 파드는 그대로 있습니다.

  - id: scale
    run: kubectl scale replicaset web --replicas=3
    ask: {points: 2, fields: [pods, owners, node, rejected]}
    expect:
      pods:
        - {name: web-*, count: 2, owner: ReplicaSet/web, node: node-2, status: Running}
        - {name: web-*, owner: ReplicaSet/web, node: none, status: Pending}
    explanation:
      en: >
        The ReplicaSet makes the third pod whether or not it can run. The scheduler finds no node
        for it, so it stays `Pending`.
      ko: >
        레플리카셋은 실행될 수 있는지와 상관없이 세 번째 파드를 만듭니다. 스케줄러가 노드를 찾지
        못하므로 이 파드는 `Pending`으로 남습니다.

  - run: kubectl get pods -o wide
