title: Deleting with --cascade
description: >
  A ReplicationController runs three pods. You delete it with one value of `--cascade`, create
  it again, and delete it with another. Say which pods exist after each command, and who owns
  them.
tags: [replicationcontroller, ownership]
files:
  web.yaml: |
    apiVersion: v1
    kind: ReplicationController
    metadata:
      name: web
    spec:
      replicas: 3
      selector: {app: web}
      template:
        metadata:
          labels: {app: web}
        spec:
          containers:
            - name: nginx
              image: nginx:1.27
objects: [web.yaml]
steps:
  - id: first-delete
    run: kubectl delete rc web --cascade=false
    ask: {points: 2}
    expect:
      pods:
        - {name: web-*, count: 3, owner: none, born: 0}
      workloads: []
    explanation: >
      The controller is deleted and its pods keep running, without an owner. `--cascade=false`
      is a deprecated spelling of `--cascade=orphan`: it works, with a warning.

  - id: delete-pod
    run: kubectl delete pod web-#any
    ask: true
    expect:
      pods:
        - {name: web-*, count: 2, owner: none}
    explanation: >
      Nothing keeps the count any more, so the pod is not replaced.

  - id: create
    run: kubectl apply -f web.yaml
    ask: {points: 2}
    expect:
      pods:
        - {name: web-*, count: 2, owner: ReplicationController/web, born: 0}
        - {name: web-*, owner: ReplicationController/web, born: 3}
    explanation: >
      The new controller adopts the two pods that match its selector, and makes one.

  - id: second-delete
    run: kubectl delete rc web --cascade=foreground
    ask: true
    expect:
      pods: []
      workloads: []
    explanation: >
      `foreground` deletes the pods first and the controller after them. The default,
      `background`, does it the other way round. Both end with no pods.
