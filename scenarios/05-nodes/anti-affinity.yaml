title:
  en: Pod anti-affinity on two nodes
  ko: 노드 두 개와 파드 안티-어피니티
description:
  en: >
    The cluster has two nodes, and a ReplicaSet's template has a required anti-affinity rule. Say
    which pods exist after each command, and on which node each is, if any.
  ko: >
    클러스터에 노드가 두 개 있고, 레플리카셋의 템플릿에 필수 안티-어피니티 규칙이 있습니다. 각
    명령 뒤에 어떤 파드가 있는지, 노드에 배치되었다면 어느 노드인지 답하세요.
tags: [replicaset, nodes, placement]
allow: [catches-nothing] # tests a rule of the scheduler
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
          affinity:
            podAntiAffinity:
              requiredDuringSchedulingIgnoredDuringExecution:
                - topologyKey: kubernetes.io/hostname
                  labelSelector:
                    matchLabels: {app: web}
steps:
  - id: create
    run: kubectl apply -f web.yaml
    ask: {fields: [pods, owners, node, rejected]}
    expect:
      pods:
        - {name: web-*, owner: ReplicaSet/web, node: node-1}
        - {name: web-*, owner: ReplicaSet/web, node: node-2}
    explanation:
      en: >
        The rule forbids two `app=web` pods under one hostname, so each node gets one.
      ko: >
        이 규칙은 호스트 이름이 같은 곳에 `app=web` 파드가 둘 있는 것을 금지하므로 노드마다 하나씩
        배치됩니다.

  - id: up
    run: kubectl scale replicaset web --replicas=3
    ask: {points: 2, fields: [pods, owners, node, rejected]}
    expect:
      pods:
        - {name: web-*, owner: ReplicaSet/web, node: node-1}
        - {name: web-*, owner: ReplicaSet/web, node: node-2}
        - {name: web-*, owner: ReplicaSet/web, status: Pending, node: none}
    explanation:
      en: >
        A required rule is never bent. The third pod exists, but has no node and stays `Pending`.
      ko: >
        필수 규칙에는 예외가 없습니다. 세 번째 파드는 만들어지지만 노드 없이 `Pending`으로
        남습니다.

  - id: down
    run: kubectl scale replicaset web --replicas=2
    ask: {fields: [pods, owners, node, rejected]}
    expect:
      pods:
        - {name: web-*, owner: ReplicaSet/web, node: node-1, born: 1}
        - {name: web-*, owner: ReplicaSet/web, node: node-2, born: 1}
    explanation:
      en: >
        A pod without a node is the first to go, so the two running pods stay.
      ko: >
        노드에 배치되지 않은 파드가 가장 먼저 삭제되므로 실행 중인 두 파드는 남습니다.
