title: Scaling down by one
description: >
  Two pods are started by hand, and a ReplicaSet a few seconds later. After a minute you scale
  it down. Say which pods exist, and who owns them.
tags: [replicaset, scale-down]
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
  - run: kubectl run first --image=nginx:1.27 --labels=app=web

  - run: kubectl run second --image=nginx:1.27 --labels=app=web

  - id: create
    run: kubectl apply -f web.yaml
    ask: true
    expect:
      pods:
        - {name: first, owner: ReplicaSet/web}
        - {name: second, owner: ReplicaSet/web}
        - {name: web-*, owner: ReplicaSet/web}
    explanation: >
      The ReplicaSet adopts both pods and makes the one that is missing.

  - wait: 1m

  - id: down
    run: kubectl scale replicaset web --replicas=2
    ask: {points: 2}
    expect:
      any-of:
        - pods:
            - {name: first, owner: ReplicaSet/web}
            - {name: second, owner: ReplicaSet/web}
        - pods:
            - {name: first, owner: ReplicaSet/web}
            - {name: web-*, owner: ReplicaSet/web}
        - pods:
            - {name: second, owner: ReplicaSet/web}
            - {name: web-*, owner: ReplicaSet/web}
    explanation: >
      Any of the three pods may go, and each of those answers is right. Kubernetes does not
      simply take the newest pod: it compares ages on a logarithmic scale, on which these three
      can be equal, and then decides by their random UIDs.
