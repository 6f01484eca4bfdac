title: A rollout with a typo in the image
description: >
  A Deployment runs four pods with the default strategy: `maxSurge` and `maxUnavailable` are
  both 25%. The image `ngnix:1.28` cannot be pulled. Say which pods exist after each command,
  and which ReplicaSet owns them.
tags: [deployment, rollout]
images:
  "ngnix:1.28": pull-error
files:
  web.yaml: |
    apiVersion: apps/v1
    kind: Deployment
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
objects: [web.yaml]
steps:
  - id: set-image
    run: kubectl set image deployment/web nginx=ngnix:1.28
    ask: {points: 3}
    expect:
      pods:
        - {name: web-*, count: 3, owner: ReplicaSet/web-#1, ready: true}
        - {name: web-*, count: 2, owner: ReplicaSet/web-#2, ready: false}
      workloads:
        - {name: Deployment/web, owner: none, desired: 4}
        - {name: ReplicaSet/web-#1, owner: Deployment/web, desired: 3}
        - {name: ReplicaSet/web-#2, owner: Deployment/web, desired: 2}
    explanation: >
      25% of four is one, so there may be five pods at most and three must be available. One old
      pod goes and two new ones start. They never turn ready, so the rollout stops there, and
      Kubernetes does not roll back by itself.

  - id: undo
    run: kubectl rollout undo deployment/web
    ask: true
    expect:
      pods:
        - {name: web-*, count: 3, owner: ReplicaSet/web-#1, born: 0}
        - {name: web-*, owner: ReplicaSet/web-#1, born: 2}
      workloads:
        - {name: Deployment/web, owner: none, desired: 4}
        - {name: ReplicaSet/web-#1, owner: Deployment/web, desired: 4}
        - {name: ReplicaSet/web-#2, owner: Deployment/web, desired: 0}
    explanation: >
      The first ReplicaSet is the current one again. Its three pods stay, it makes a fourth, and
      the broken pods are deleted.
