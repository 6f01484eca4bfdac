title: Cordoning and tainting the only node
description: >
  The cluster has one node. It runs a ReplicaSet's two pods, and one pod that was started by
  hand. Say which pods exist after each command, who owns them, and whether they run.
tags: [replicaset, nodes]
nodes: [node-1]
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
  alone.yaml: |
    apiVersion: v1
    kind: Pod
    metadata:
      name: alone
      labels: {app: tool}
    spec:
      containers:
        - name: nginx
          image: nginx:1.27
objects: [web.yaml, alone.yaml]
steps:
  - id: cordon
    run: kubectl cordon node-1
    ask: {fields: [pods, owners, status, rejected]}
    expect:
      pods:
        - {name: alone, owner: none, status: Running}
        - {name: web-*, count: 2, owner: ReplicaSet/web, status: Running, born: 0}
    explanation: >
      Cordoning keeps new pods off a node. Those already there are not touched.

  - id: taint
    run: kubectl taint node node-1 repair=disk:NoExecute
    ask: {points: 2, fields: [pods, owners, status, rejected]}
    expect:
      pods:
        - {name: web-*, count: 2, owner: ReplicaSet/web, status: Pending, node: none, born: 2}
    explanation: >
      `NoExecute` also removes the running pods that do not tolerate it. The ReplicaSet makes
      two new ones, which have nowhere to go. Nothing replaces `alone`.

  - id: remove-taint
    run: kubectl taint node node-1 repair-
    ask: {fields: [pods, owners, status, rejected]}
    expect:
      pods:
        - {name: web-*, count: 2, owner: ReplicaSet/web, status: Pending, born: 2}
    explanation: >
      The node is still cordoned, so the pods go on waiting.

  - id: uncordon
    run: kubectl uncordon node-1
    ask: {fields: [pods, owners, status, rejected]}
    expect:
      pods:
        - {name: web-*, count: 2, owner: ReplicaSet/web, status: Running, node: node-1, born: 2}
    explanation: >
      The scheduler places the two waiting pods. `alone` does not come back.
