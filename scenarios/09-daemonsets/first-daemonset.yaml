title:
  en: A DaemonSet with a node selector
  ko: 노드 셀렉터가 있는 데몬셋
description:
  en: >
    The cluster has three nodes. You create a DaemonSet and then change the nodes' labels. Say
    which pods exist after each command, and where they run.
  ko: >
    노드가 세 개인 클러스터에 데몬셋을 만든 뒤 노드의 레이블을 바꿉니다. 각 명령 뒤에 어떤 파드가
    어느 노드에 있는지 답하세요.
tags: [daemonset, nodes, placement]
allow: [catches-nothing] # tests which nodes get a pod
nodes:
  - {name: node-1, labels: {disk: ssd, rack: a}}
  - {name: node-2, labels: {disk: ssd, rack: b}}
  - {name: node-3, labels: {rack: c}}
files:
  agent.yaml: |
    apiVersion: apps/v1
    kind: DaemonSet
    metadata:
      name: agent
    spec:
      selector:
        matchLabels: {app: agent}
      template:
        metadata:
          labels: {app: agent}
        spec:
          containers:
            - name: agent
              image: agent:1.0
          nodeSelector: {disk: ssd}
steps:
  - id: create
    run: kubectl apply -f agent.yaml
    ask: {fields: [pods, owners, node, rejected]}
    expect:
      pods:
        - {name: agent-*, owner: DaemonSet/agent, node: node-1}
        - {name: agent-*, owner: DaemonSet/agent, node: node-2}
    explanation:
      en: >
        A DaemonSet has no `replicas`. It keeps one pod on each node that its template fits: here,
        the two with `disk=ssd`.
      ko: >
        데몬셋에는 `replicas`가 없습니다. 템플릿의 조건에 맞는 노드마다 파드를 하나씩 유지하며,
        여기서는 `disk=ssd`인 두 노드입니다.

  - id: add-label
    run: kubectl label node node-3 disk=ssd
    ask: {fields: [pods, owners, node, rejected]}
    expect:
      pods:
        - {name: agent-*, owner: DaemonSet/agent, node: node-1}
        - {name: agent-*, owner: DaemonSet/agent, node: node-2}
        - {name: agent-*, owner: DaemonSet/agent, node: node-3}
    explanation:
      en: >
        The controller watches the nodes. `node-3` fits now, and gets a pod.
      ko: >
        컨트롤러는 노드를 계속 지켜봅니다. 이제 `node-3`도 조건에 맞으므로 파드가 생깁니다.

  - id: remove-label
    run: kubectl label node node-1 disk-
    ask: {points: 2, fields: [pods, owners, node, rejected]}
    expect:
      pods:
        - {name: agent-*, owner: DaemonSet/agent, node: node-2}
        - {name: agent-*, owner: DaemonSet/agent, node: node-3}
    explanation:
      en: >
        The controller deletes its pod from a node that no longer fits. A ReplicaSet's pod would
        have stayed.
      ko: >
        컨트롤러는 조건에 맞지 않게 된 노드에서 자기 파드를 삭제합니다. 레플리카셋의 파드였다면
        그대로 남았을 것입니다.
