title:
  en: Draining a node that runs a DaemonSet
  ko: 데몬셋이 있는 노드 드레인하기
description:
  en: >
    The only node runs a DaemonSet's pod and a ReplicaSet's pod. Say whether each command fails,
    which pods exist, and their status.
  ko: >
    하나뿐인 노드에서 데몬셋의 파드와 레플리카셋의 파드가 하나씩 실행 중입니다. 각 명령이
    실패하는지, 어떤 파드가 있고 상태는 무엇인지 답하세요.
tags: [daemonset, nodes, placement]
nodes: [node-1]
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
  web.yaml: |
    apiVersion: apps/v1
    kind: ReplicaSet
    metadata:
      name: web
    spec:
      replicas: 1
      selector:
        matchLabels: {app: web}
      template:
        metadata:
          labels: {app: web}
        spec:
          containers:
            - name: nginx
              image: nginx:1.27
objects: [agent.yaml, web.yaml]
steps:
  - id: first-drain
    run: kubectl drain node-1
    ask: {fields: [pods, owners, status, rejected]}
    expect:
      rejected: true
      pods:
        - {name: agent-*, owner: DaemonSet/agent, status: Running}
        - {name: web-*, owner: ReplicaSet/web, status: Running, born: 0}
    explanation:
      en: >
        kubectl cordons the node, finds a DaemonSet's pod, and stops with an error before it
        evicts anything.
      ko: >
        kubectl은 노드를 차단한 뒤 데몬셋의 파드를 발견하고, 아무것도 축출하지 않은 채 오류로
        끝납니다.

  - id: second-drain
    run: kubectl drain node-1 --ignore-daemonsets
    ask: {points: 2, fields: [pods, owners, status, rejected]}
    expect:
      pods:
        - {name: agent-*, owner: DaemonSet/agent, status: Running, born: 0}
        - {name: web-*, owner: ReplicaSet/web, status: Pending}
    explanation:
      en: >
        The flag leaves the DaemonSet's pod where it is. The other pod is evicted, and its
        replacement has no node to go to.
      ko: >
        이 플래그를 주면 데몬셋의 파드는 그대로 둡니다. 다른 파드는 축출되고, 그 대체 파드는 갈
        노드가 없습니다.

  - id: delete
    run: kubectl delete pods -l app=agent
    ask: {points: 2, fields: [pods, owners, status, rejected]}
    expect:
      pods:
        - {name: agent-*, owner: DaemonSet/agent, status: Running, born: 3}
        - {name: web-*, owner: ReplicaSet/web, status: Pending}
    explanation:
      en: >
        A DaemonSet's pods tolerate a cordoned node, so the replacement runs there. That is why a
        drain does not evict them.
      ko: >
        데몬셋의 파드에는 차단된 노드에 대한 톨러레이션이 있어 대체 파드가 그 노드에서 실행됩니다.
        드레인이 이 파드를 축출하지 않는 이유입니다.
