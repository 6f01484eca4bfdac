title: A node falls silent
description: >
  All pods start on `node-1`, because `node-2` is cordoned at first. Then `node-1` loses its
  network for a while. At each question, list the pods that `kubectl get pods` shows, with their
  owners.
tags: [replicaset, nodes]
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
steps:
  - run: kubectl cordon node-2

  - run: kubectl apply -f web.yaml

  - run: kubectl run alone --image=nginx:1.27

  - run: kubectl uncordon node-2

  - node-down: node-1

  - id: after-90-seconds
    wait: 90s
    ask: {points: 2}
    expect:
      pods:
        - {name: alone, owner: none, ready: false}
        - {name: web-*, count: 2, owner: ReplicaSet/web, node: node-1, ready: false, born: 2}
    explanation: >
      The node is marked `NotReady` and its pods are no longer ready, but nothing is replaced
      yet. By default every pod tolerates an unreachable node for five minutes.

  - id: after-5-more-minutes
    wait: 5m
    ask: {points: 2}
    expect:
      pods:
        - {name: alone, owner: none, status: Terminating}
        - {name: web-*, count: 2, owner: ReplicaSet/web, node: node-1, status: Terminating}
        - {name: web-*, count: 2, owner: ReplicaSet/web, node: node-2, status: Running}
    explanation: >
      The toleration has run out, so all three pods are being deleted. They stay `Terminating`,
      as no kubelet confirms that they have stopped. The ReplicaSet no longer counts its two,
      and makes new ones on `node-2`.

  - id: node-returns
    node-up: node-1
    ask: true
    expect:
      pods:
        - {name: web-*, count: 2, owner: ReplicaSet/web, node: node-2, born: 7}
    explanation: >
      The kubelet finishes the deletions. No pod moves back, and `alone`, which had no
      controller, is gone for good.
