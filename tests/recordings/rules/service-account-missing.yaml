title: A ReplicaSet waits for its ServiceAccount; a bare pod is refused
tags: [uncertain]
steps:
- apply:
    apiVersion: apps/v1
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
          serviceAccountName: app
- apply:
    apiVersion: v1
    kind: Pod
    metadata:
      name: solo
      labels: {a: b}
    spec:
      containers:
      - {name: main, image: 'app:1'}
      serviceAccountName: app
- {run: kubectl create serviceaccount app}
- {wait: 15s}
