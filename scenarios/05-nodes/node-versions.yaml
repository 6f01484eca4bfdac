title: Choosing nodes by version number
description: >
  Two nodes carry a numeric `version` label, and a ReplicaSet's template compares it with `Gt`.
  Say whether each command is refused, which pods exist, and where they run.
tags: [replicaset, nodes, expressions]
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
    explanation: >
      Node affinity, unlike a workload's selector, has `Gt` and `Lt`. They compare numbers, so
      10 is greater than 2 and both pods run on `node-2`.

  - id: label
    run: kubectl label node node-2 version=2 --overwrite
    ask: {fields: [pods, owners, node, rejected]}
    expect:
      pods:
        - {name: web-*, count: 2, owner: ReplicaSet/web, node: node-2, born: 1}
    explanation: >
      No node fits now, but the rule is `IgnoredDuringExecution`: it is checked only when a pod
      is scheduled. Running pods stay.

  - id: scale
    run: kubectl scale replicaset web --replicas=3
    ask: {points: 2, fields: [pods, owners, node, rejected]}
    expect:
      pods:
        - {name: web-*, count: 2, owner: ReplicaSet/web, node: node-2, status: Running}
        - {name: web-*, owner: ReplicaSet/web, node: none, status: Pending}
    explanation: >
      The ReplicaSet makes the third pod whether or not it can run. The scheduler finds no node
      for it, so it stays `Pending`.

  - run: kubectl get pods -o wide
