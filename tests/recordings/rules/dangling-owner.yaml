title: A pod with a made-up owner is collected, unless the kind is unknown
steps:
- apply:
    apiVersion: v1
    kind: Pod
    metadata:
      name: a
      labels: {app: web}
      ownerReferences:
      - {apiVersion: apps/v1, kind: ReplicaSet, name: x, uid: '1234', controller: true}
    spec:
      containers:
      - {name: main, image: 'app:1'}
- apply:
    apiVersion: v1
    kind: Pod
    metadata:
      name: b
      labels: {app: web}
      ownerReferences:
      - {apiVersion: example.com/v1, kind: Thing, name: x, uid: '1234', controller: true}
    spec:
      containers:
      - {name: main, image: 'app:1'}
- apply:
    apiVersion: apps/v1
    kind: ReplicaSet
    metadata: {name: web}
    spec:
      replicas: 1
      selector:
        matchLabels: {app: web}
      template:
        metadata:
          labels: {app: web}
        spec:
          containers:
          - {name: main, image: 'app:1'}
