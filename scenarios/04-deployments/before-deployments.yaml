title: kubectl rolling-update
description: >
  Before Deployments, kubectl itself updated a ReplicationController. The command
  `rolling-update` was removed in kubectl 1.18; here it runs as it did in 1.17. Say which pods
  exist after each command, and who owns them.
tags: [replicationcontroller, rollout]
files:
  web.yaml: |
    apiVersion: v1
    kind: ReplicationController
    metadata:
      name: web
    spec:
      replicas: 2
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
  - id: update
    run: kubectl rolling-update web --image=nginx:1.28 --update-period=1s --poll-interval=1s
    ask: {points: 2}
    expect:
      pods:
        - {name: web-*, count: 2, owner: ReplicationController/web, image: "nginx:1.28", born: 1}
      workloads:
        - {name: ReplicationController/web, owner: none, desired: 2}
    explanation: >
      kubectl makes a second controller with a hash in its name, and moves the count over one
      pod at a time. Then it deletes the old controller and gives the new one its name. The pods
      keep the hash in theirs, and no history is left to roll back to.

  - id: undo
    run: kubectl rollout undo replicationcontroller/web
    ask: true
    expect:
      rejected: true
      pods:
        - {name: web-*, count: 2, owner: ReplicationController/web, image: "nginx:1.28", born: 1}
    explanation: >
      Refused. `kubectl rollout` needs a history of templates, which a ReplicationController
      does not keep.
