title: Two ReplicaSets share the last places
tags: [uncertain]
objects:
- apiVersion: v1
  kind: ResourceQuota
  metadata: {name: q}
  spec:
    hard: {pods: '2'}
steps:
- apply:
  - apiVersion: apps/v1
    kind: ReplicaSet
    metadata: {name: a}
    spec:
      replicas: 2
      selector:
        matchLabels: {app: a}
      template:
        metadata:
          labels: {app: a}
        spec:
          containers:
          - {name: main, image: 'a:1'}
  - apiVersion: apps/v1
    kind: ReplicaSet
    metadata: {name: b}
    spec:
      replicas: 2
      selector:
        matchLabels: {app: b}
      template:
        metadata:
          labels: {app: b}
        spec:
          containers:
          - {name: main, image: 'b:1'}
