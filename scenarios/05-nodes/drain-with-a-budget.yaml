title:
  en: Draining a node under a disruption budget
  ko: PodDisruptionBudget이 있을 때 노드 드레인하기
description:
  en: >
    Both pods of a ReplicaSet start on `node-1`, because `node-2` is cordoned at first. A
    PodDisruptionBudget covers them. Say whether each command fails, which pods exist, and where
    they run.
  ko: >
    처음에는 `node-2`가 차단되어 있어 레플리카셋의 두 파드가 모두 `node-1`에서 시작합니다. 이
    파드에는 PodDisruptionBudget이 적용됩니다. 각 명령이 실패하는지, 어떤 파드가 어느 노드에
    있는지 답하세요.
tags: [replicaset, nodes, placement]
nodes: [node-1, node-2]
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
  budget.yaml: |
    apiVersion: policy/v1
    kind: PodDisruptionBudget
    metadata:
      name: web
    spec:
      minAvailable: 2
      selector:
        matchLabels: {app: web}
steps:
  - run: kubectl cordon node-2

  - run: kubectl apply -f web.yaml

  - run: kubectl apply -f budget.yaml

  - run: kubectl uncordon node-2

  - id: first-drain
    run: kubectl drain node-1 --timeout=10s
    ask: {points: 2, fields: [pods, owners, node, rejected]}
    expect:
      rejected: true
      pods:
        - {name: web-*, count: 2, owner: ReplicaSet/web, node: node-1, born: 2}
    explanation:
      en: >
        The budget needs both pods, so every eviction is refused and the drain times out. Nothing
        starts a spare pod to make room. The node stays cordoned.
      ko: >
        버짓이 두 파드를 모두 요구하므로 축출이 계속 거부되고 드레인은 시간 초과로 실패합니다.
        여유 파드를 먼저 만들어 주지는 않습니다. 노드는 차단된 채로 남습니다.

  - run: kubectl patch pdb web -p '{"spec":{"minAvailable":1}}'

  - id: second-drain
    run: kubectl drain node-1 --timeout=60s
    ask: {points: 2, fields: [pods, owners, node, rejected]}
    expect:
      pods:
        - {name: web-*, count: 2, owner: ReplicaSet/web, node: node-2, born: 7}
    explanation:
      en: >
        Now one pod may be missing. One is evicted, its replacement turns ready on `node-2`, and
        then the other may go.
      ko: >
        이제 파드 하나는 없어도 됩니다. 하나가 축출되고, 대체 파드가 `node-2`에서 준비되면 나머지
        하나도 축출됩니다.

  - id: uncordon
    run: kubectl uncordon node-1
    ask: {fields: [pods, owners, node, rejected]}
    expect:
      pods:
        - {name: web-*, count: 2, owner: ReplicaSet/web, node: node-2, born: 7}
    explanation:
      en: >
        The scheduler places a pod once. It does not move running pods to even out the nodes.
      ko: >
        스케줄러는 파드를 한 번만 배치합니다. 노드의 균형을 맞추려고 실행 중인 파드를 옮기지는
        않습니다.
