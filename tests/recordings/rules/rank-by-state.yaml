title: Scale-down takes unscheduled, then pending, then unready pods
images: {'app:missing': pull-error, 'app:sick': never-ready, 'app:crash': crashes, 'app:done': completes}
steps:
- apply:
    apiVersion: v1
    kind: Pod
    metadata:
      name: a
      labels: {app: web}
    spec:
      containers:
      - {name: main, image: 'app:1'}
      nodeSelector: {disk: none}
- apply:
    apiVersion: v1
    kind: Pod
    metadata:
      name: b
      labels: {app: web}
    spec:
      containers:
      - {name: main, image: 'app:missing'}
- apply:
    apiVersion: v1
    kind: Pod
    metadata:
      name: c
      labels: {app: web}
    spec:
      containers:
      - {name: main, image: 'app:sick'}
- apply:
    apiVersion: v1
    kind: Pod
    metadata:
      name: d
      labels: {app: web}
    spec:
      containers:
      - {name: main, image: 'app:crash'}
- apply:
    apiVersion: v1
    kind: Pod
    metadata:
      name: e
      labels: {app: web}
    spec:
      containers:
      - {name: main, image: 'app:1'}
- apply:
    apiVersion: apps/v1
    kind: ReplicaSet
    metadata: {name: web}
    spec:
      replicas: 5
      selector:
        matchLabels: {app: web}
      template:
        metadata:
          labels: {app: web}
        spec:
          containers:
          - {name: main, image: 'app:1'}
- {run: kubectl scale rs web --replicas=4}
- {run: kubectl scale rs web --replicas=3}
- {run: kubectl scale rs web --replicas=2}
- {run: kubectl scale rs web --replicas=1}
