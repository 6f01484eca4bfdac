title: Two ReplicaSets share out the orphans of a third
objects:
- apiVersion: apps/v1
  kind: ReplicaSet
  metadata: {name: old}
  spec:
    replicas: 3
    selector:
      matchLabels: {app: web}
    template:
      metadata:
        labels: {app: web}
      spec:
        containers:
        - {name: main, image: 'app:0'}
tags: [uncertain]
steps:
- apply:
    apiVersion: apps/v1
    kind: ReplicaSet
    metadata: {name: left}
    spec:
      replicas: 1
      selector:
        matchLabels: {app: web}
      template:
        metadata:
          labels: {app: web, side: left}
        spec:
          containers:
          - {name: main, image: 'app:1'}
- apply:
    apiVersion: apps/v1
    kind: ReplicaSet
    metadata: {name: right}
    spec:
      replicas: 1
      selector:
        matchLabels: {app: web}
      template:
        metadata:
          labels: {app: web, side: right}
        spec:
          containers:
          - {name: main, image: 'app:1'}
- {run: kubectl scale rs left right --replicas=2}
- {run: kubectl delete rs old --cascade=orphan}
