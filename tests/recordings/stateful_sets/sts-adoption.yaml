title: Only pods whose names fit are adopted
objects:
- apiVersion: v1
  kind: Pod
  metadata:
    name: db-1
    labels: {app: db}
  spec:
    containers:
    - {name: main, image: 'own:1'}
- apiVersion: v1
  kind: Pod
  metadata:
    name: db-x
    labels: {app: db}
  spec:
    containers:
    - {name: main, image: 'own:1'}
- apiVersion: v1
  kind: Pod
  metadata:
    name: db-7
    labels: {app: db}
  spec:
    containers:
    - {name: main, image: 'own:1'}
- apiVersion: v1
  kind: Pod
  metadata:
    name: other-0
    labels: {app: db}
  spec:
    containers:
    - {name: main, image: 'own:1'}
- apiVersion: v1
  kind: Pod
  metadata:
    name: db-3
    labels: {app: else}
  spec:
    containers:
    - {name: main, image: 'own:1'}
steps:
- apply:
    apiVersion: apps/v1
    kind: StatefulSet
    metadata: {name: db}
    spec:
      replicas: 3
      serviceName: db
      selector:
        matchLabels: {app: db}
      template:
        metadata:
          labels: {app: db}
        spec:
          containers:
          - {name: main, image: 'db:1'}
- {run: kubectl scale sts db --replicas=5}
- {run: kubectl delete pod db-3}
- apply:
    apiVersion: v1
    kind: Pod
    metadata:
      name: db-9
      labels: {app: db}
    spec:
      containers:
      - {name: main, image: 'own:1'}
- {run: kubectl label pod db-0 statefulset.kubernetes.io/pod-name-}
- {run: kubectl label pod db-1 apps.kubernetes.io/pod-index-}
- {run: kubectl label pod db-2 controller-revision-hash-}
