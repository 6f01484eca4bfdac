title: Adding and removing a pod's labels
description: >
  A ReplicaSet runs three pods. You add a label to all of them, remove one label from one of
  them, and delete the ReplicaSet. Say which pods exist, and who owns them.
tags: [replicaset, ownership]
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
objects: [web.yaml]
steps:
  - id: add
    run: kubectl label pods --all debug=on
    ask: true
    expect:
      pods:
        - {name: web-*, count: 3, owner: ReplicaSet/web, labels: {app: web, debug: "on"}, born: 0}
    explanation: >
      A pod matches when it has the labels that the selector asks for. Further labels make no
      difference.

  - id: remove
    run: kubectl label pod web-#any app-
    ask: {points: 2}
    expect:
      pods:
        - {name: web-*, owner: none, born: 0}
        - {name: web-*, count: 2, owner: ReplicaSet/web, born: 0}
        - {name: web-*, owner: ReplicaSet/web, born: 2}
    explanation: >
      Without `app` the pod no longer matches. It is released, not deleted, and a replacement is
      made. This is how to take a faulty pod out of service and still inspect it.

  - run: kubectl get pods --show-labels

  - id: delete
    run: kubectl delete replicaset web
    ask: {points: 2}
    expect:
      pods:
        - {name: web-*, owner: none, born: 0}
      workloads: []
    explanation: >
      Deletion follows owner references, not names. The released pod is still called `web-…`,
      but it has no owner and stays.
