title: A pod listed after its ReplicaSet races with it
tags: [uncertain]
steps:
- apply:
  - apiVersion: apps/v1
    kind: ReplicaSet
    metadata: {name: web}
    spec:
      replicas: 2
      selector:
        matchLabels: {app: web}
      template:
        metadata:
          labels: {app: web}
        spec:
          containers:
          - {name: main, image: 'app:1'}
  - apiVersion: v1
    kind: Pod
    metadata:
      name: solo
      labels: {app: web}
    spec:
      containers:
      - {name: main, image: 'app:2'}
