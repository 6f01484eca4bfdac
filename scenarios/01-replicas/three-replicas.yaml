title: A ReplicaSet with three replicas
description: >
  The cluster is empty. You create a ReplicaSet, delete some pods, and apply the same file
  again. After each command, say which pods exist and who owns them.
tags: [replicaset]
files:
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
steps:
  - id: create
    run: kubectl apply -f web.yaml
    ask: true
    expect:
      pods:
        - {name: web-*, count: 3, owner: ReplicaSet/web}
    explanation: >
      The ReplicaSet finds no pod that matches its selector, so it makes three from its
      template. Each gets the ReplicaSet's name with a random suffix, and a reference to it as
      owner.

  - id: delete-one
    run: kubectl delete pod web-#any
    ask: {points: 2}
    expect:
      pods:
        - {name: web-*, count: 2, owner: ReplicaSet/web, born: 1}
        - {name: web-*, owner: ReplicaSet/web, born: 2}
    explanation: >
      `replicas: 3` is a state to keep, not a one-time order. The controller counts two pods and
      makes a third. It is a new pod with a new name; the deleted one never comes back.

  - id: delete-all
    run: kubectl delete pods --all
    ask: true
    expect:
      pods:
        - {name: web-*, count: 3, owner: ReplicaSet/web, born: 3}
    explanation: >
      The ReplicaSet itself was not deleted and still wants three pods, so it makes three new
      ones.

  - id: apply-again
    run: kubectl apply -f web.yaml
    ask: true
    expect:
      pods:
        - {name: web-*, count: 3, owner: ReplicaSet/web, born: 3}
    explanation: >
      The file describes the ReplicaSet that already exists. kubectl reports `unchanged`, and no
      pod is added or replaced.
