title: Editing a ReplicaSet's template
description: >
  A ReplicaSet runs two pods of `nginx:1.27`, and you change its image. Say which pods exist
  after each command, and which image each one runs.
tags: [replicaset]
files:
  web.yaml: |
    apiVersion: apps/v1
    kind: ReplicaSet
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
  - id: set-image
    run: kubectl set image replicaset/web nginx=nginx:1.28
    ask: {points: 2, fields: [pods, owners, images, rejected]}
    expect:
      pods:
        - {name: web-*, count: 2, owner: ReplicaSet/web, image: "nginx:1.27", born: 0}
    explanation: >
      A ReplicaSet only counts pods. It reads its template when it makes a pod and never
      compares a running pod with it, so both pods keep `nginx:1.27`.

  - id: delete-one
    run: kubectl delete pod web-#any
    ask: {points: 2, fields: [pods, owners, images, rejected]}
    expect:
      pods:
        - {name: web-*, owner: ReplicaSet/web, image: "nginx:1.27"}
        - {name: web-*, owner: ReplicaSet/web, image: "nginx:1.28"}
    explanation: >
      The replacement is made from the template as it is now. One ReplicaSet runs two versions
      side by side. To replace all pods when the template changes, use a Deployment.

  - run: kubectl get pods -o custom-columns=NAME:.metadata.name,IMAGE:.spec.containers[0].image
