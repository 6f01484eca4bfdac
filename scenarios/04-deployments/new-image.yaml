title: Changing a Deployment's image, and undoing it
description: >
  A Deployment runs three pods of `nginx:1.27`. After each command, say which pods exist and
  which ReplicaSet owns them.
tags: [deployment, rollout]
files:
  web.yaml: |
    apiVersion: apps/v1
    kind: Deployment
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
  - id: set-image
    run: kubectl set image deployment/web nginx=nginx:1.28
    ask: {points: 2}
    expect:
      pods:
        - {name: web-*, count: 3, owner: ReplicaSet/web-#2, image: "nginx:1.28"}
      workloads:
        - {name: Deployment/web, owner: none, desired: 3}
        - {name: ReplicaSet/web-#1, owner: Deployment/web, desired: 0}
        - {name: ReplicaSet/web-#2, owner: Deployment/web, desired: 3}
    explanation: >
      A new template gets a new ReplicaSet. The Deployment scales it up and the old one down,
      and keeps the old one at zero as history.

  - run: kubectl rollout status deployment/web
    expect:
      output: successfully rolled out

  - id: scale
    run: kubectl scale deployment web --replicas=2
    ask: true
    expect:
      pods:
        - {name: web-*, count: 2, owner: ReplicaSet/web-#2, born: 1}
      workloads:
        - {name: Deployment/web, owner: none, desired: 2}
        - {name: ReplicaSet/web-#1, owner: Deployment/web, desired: 0}
        - {name: ReplicaSet/web-#2, owner: Deployment/web, desired: 2}
    explanation: >
      `replicas` is not part of the template, so there is no rollout. The current ReplicaSet is
      resized.

  - id: undo
    run: kubectl rollout undo deployment/web
    ask: {points: 2}
    expect:
      pods:
        - {name: web-*, count: 2, owner: ReplicaSet/web-#1, image: "nginx:1.27", born: 4}
      workloads:
        - {name: Deployment/web, owner: none, desired: 2}
        - {name: ReplicaSet/web-#1, owner: Deployment/web, desired: 2}
        - {name: ReplicaSet/web-#2, owner: Deployment/web, desired: 0}
    explanation: >
      Undo puts back the earlier template and nothing else, so the count stays 2. The first
      ReplicaSet has that template and is used again, with new pods.

  - run: kubectl rollout history deployment/web
