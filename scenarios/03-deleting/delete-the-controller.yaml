title: Deleting a ReplicaSet
description: >
  Two pods were started by hand, and then a ReplicaSet. You delete the ReplicaSet, and then a
  pod. Say which pods exist after each command, and who owns them.
tags: [replicaset, ownership]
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
      labels: {app: db}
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
      replicas: 3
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
  - run: kubectl get pods --show-labels
    expect:
      pods:
        - {name: ash, owner: ReplicaSet/web}
        - {name: birch, owner: none}
        - {name: web-*, count: 2, owner: ReplicaSet/web}

  - id: delete-replicaset
    run: kubectl delete -f web.yaml
    ask: {points: 2}
    expect:
      pods:
        - {name: birch, owner: none}
      workloads: []
    explanation: >
      The garbage collector deletes every pod whose owner is gone. That includes `ash`: the
      ReplicaSet did not make it, but had adopted it.

  - id: delete-pod
    run: kubectl delete pod birch
    ask: true
    expect:
      pods: []
    explanation: >
      No controller counts `birch`, so nothing replaces it.
