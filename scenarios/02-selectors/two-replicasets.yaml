title: Two ReplicaSets, one selector
description: >
  The ReplicaSet `blue` is running. `green` has the same selector and the same template labels.
  Say which pods exist after each command, and who owns them.
tags: [replicaset, ownership]
files:
  blue.yaml: |
    apiVersion: apps/v1
    kind: ReplicaSet
    metadata:
      name: blue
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
  green.yaml: |
    apiVersion: apps/v1
    kind: ReplicaSet
    metadata:
      name: green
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
objects: [blue.yaml]
steps:
  - id: create
    run: kubectl apply -f green.yaml
    ask: {points: 2}
    expect:
      pods:
        - {name: blue-*, count: 2, owner: ReplicaSet/blue}
        - {name: green-*, count: 3, owner: ReplicaSet/green}
    explanation: >
      A pod has at most one controller. `green` may neither take nor count the pods of `blue`,
      so it makes three of its own. Nothing stops two selectors from overlapping.

  - id: delete
    run: kubectl delete replicaset blue
    ask: true
    expect:
      pods:
        - {name: green-*, count: 3, owner: ReplicaSet/green, born: 1}
    explanation: >
      The pods of `blue` are deleted with it. They still name `blue` as their controller, so
      `green` never adopts them.
