title: Changing replicas by file and by command
description: >
  The ReplicaSet in `three.yaml` is running. `four.yaml` differs from it in one number. Say
  which pods exist after each command.
tags: [replicaset]
files:
  three.yaml: |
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
  four.yaml: |
    apiVersion: apps/v1
    kind: ReplicaSet
    metadata:
      name: web
    spec:
      replicas: 4
      selector:
        matchLabels: {app: web}
      template:
        metadata:
          labels: {app: web}
        spec:
          containers:
            - name: nginx
              image: nginx:1.27
objects: [three.yaml]
steps:
  - id: apply
    run: kubectl apply -f four.yaml
    ask: true
    expect:
      pods:
        - {name: web-*, count: 3, owner: ReplicaSet/web, born: 0}
        - {name: web-*, owner: ReplicaSet/web, born: 1}
    explanation: >
      Both files name the same ReplicaSet, so this updates it. The controller makes only the
      difference: the three pods stay and one is added.

  - id: scale
    run: kubectl scale replicaset web --replicas=0
    ask: true
    expect:
      pods: []
      workloads:
        - {name: ReplicaSet/web, owner: none, desired: 0}
    explanation: >
      The controller deletes every pod. The ReplicaSet stays, with nothing to run.

  - id: apply-again
    run: kubectl apply -f four.yaml
    ask: {points: 2}
    expect:
      pods:
        - {name: web-*, count: 4, owner: ReplicaSet/web, born: 3}
    explanation: >
      The file has not changed since it was last applied, but the live object has. `kubectl
      apply` sets every field that the file states, so `replicas` is 4 again.
