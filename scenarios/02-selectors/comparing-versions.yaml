title: Selecting pods by version number
description: >
  Two pods carry a numeric `version` label. You try to select the higher one, first with a
  ReplicaSet and then on the command line. Say whether each command is refused, and which pods
  exist afterwards.
tags: [replicaset, expressions, validation]
files:
  pods.yaml: |
    apiVersion: v1
    kind: Pod
    metadata:
      name: one
      labels: {version: "1"}
    spec:
      containers:
        - name: nginx
          image: nginx:1.27
    ---
    apiVersion: v1
    kind: Pod
    metadata:
      name: three
      labels: {version: "3"}
    spec:
      containers:
        - name: nginx
          image: nginx:1.27
  newer.yaml: |
    apiVersion: apps/v1
    kind: ReplicaSet
    metadata:
      name: newer
    spec:
      replicas: 2
      selector:
        matchExpressions:
          - {key: version, operator: Gt, values: ["2"]}
      template:
        metadata:
          labels: {version: "3"}
        spec:
          containers:
            - name: nginx
              image: nginx:1.27
objects: [pods.yaml]
steps:
  - id: replicaset
    run: kubectl apply -f newer.yaml
    ask: {points: 2}
    expect:
      rejected: true
      pods:
        - {name: one, owner: none}
        - {name: three, owner: none}
      workloads: []
    explanation: >
      Refused, although some tutorials list `Gt` and `Lt` here. A workload's selector has four
      operators: `In`, `NotIn`, `Exists` and `DoesNotExist`.

  - id: command-line
    run: kubectl delete pods -l 'version>2'
    ask: true
    expect:
      pods:
        - {name: one, owner: none}
    explanation: >
      The selector syntax of `-l` does have `>` and `<`. They compare whole numbers, so `three`
      is deleted.
