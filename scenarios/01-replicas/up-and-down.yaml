title: Scaling up, then down
description: >
  A ReplicaSet has adopted two pods, `ash` and `birch`. A minute later you scale it up, and a
  few seconds after that you scale it down. Say which pods exist.
tags: [replicaset, scale-down]
files:
  pods.yaml: |
    apiVersion: v1
    kind: Pod
    metadata:
      name: ash
      labels: {app: web}
    spec:
      containers:
        - name: nginx
          image: nginx:1.27
    ---
    apiVersion: v1
    kind: Pod
    metadata:
      name: birch
      labels: {app: web}
    spec:
      containers:
        - name: nginx
          image: nginx:1.27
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
objects: [pods.yaml, web.yaml]
steps:
  - wait: 1m

  - id: up
    run: kubectl scale replicaset web --replicas=4
    ask: true
    expect:
      pods:
        - {name: ash, owner: ReplicaSet/web}
        - {name: birch, owner: ReplicaSet/web}
        - {name: web-*, count: 2, owner: ReplicaSet/web}
    explanation: >
      The two adopted pods count, so only two are added.

  - id: down
    run: kubectl scale replicaset web --replicas=2
    ask: {points: 2}
    expect:
      pods:
        - {name: ash, owner: ReplicaSet/web}
        - {name: birch, owner: ReplicaSet/web}
    explanation: >
      All four pods are ready and on one node, so age decides: those that have been ready for a
      much shorter time go first. It does not matter that the ReplicaSet made them itself and
      only adopted the others.
