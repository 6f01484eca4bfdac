title: Changing a paused Deployment
description: >
  A Deployment runs two pods of `nginx:1.27`. You pause it, make two changes, and resume it. Say
  which pods exist after each command, and which ReplicaSet owns them.
tags: [deployment, rollout]
files:
  web.yaml: |
    apiVersion: apps/v1
    kind: Deployment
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
objects: [web.yaml]
steps:
  - run: kubectl rollout pause deployment/web

  - id: set-image
    run: kubectl set image deployment/web nginx=nginx:1.28
    ask: true
    expect:
      pods:
        - {name: web-*, count: 2, owner: ReplicaSet/web-#1, image: "nginx:1.27"}
      workloads:
        - {name: Deployment/web, owner: none, desired: 2}
        - {name: ReplicaSet/web-#1, owner: Deployment/web, desired: 2}
    explanation: >
      The new template is stored, but a paused Deployment starts no rollout.

  - id: scale
    run: kubectl scale deployment web --replicas=3
    ask: {points: 2}
    expect:
      pods:
        - {name: web-*, count: 3, owner: ReplicaSet/web-#1, image: "nginx:1.27"}
      workloads:
        - {name: Deployment/web, owner: none, desired: 3}
        - {name: ReplicaSet/web-#1, owner: Deployment/web, desired: 3}
    explanation: >
      Pausing stops rollouts, not scaling. The only ReplicaSet grows, so the third pod runs the
      old image too.

  - id: resume
    run: kubectl rollout resume deployment/web
    ask: true
    expect:
      pods:
        - {name: web-*, count: 3, owner: ReplicaSet/web-#2, image: "nginx:1.28"}
      workloads:
        - {name: Deployment/web, owner: none, desired: 3}
        - {name: ReplicaSet/web-#1, owner: Deployment/web, desired: 0}
        - {name: ReplicaSet/web-#2, owner: Deployment/web, desired: 3}
    explanation: >
      The stored template is now rolled out through a new ReplicaSet.
