title: A taken name stops a parallel batch
objects:
- apiVersion: v1
  kind: Pod
  metadata:
    name: db-1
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
      replicas: 6
      serviceName: db
      selector:
        matchLabels: {app: db}
      template:
        metadata:
          labels: {app: db}
        spec:
          containers:
          - {name: main, image: 'db:1'}
      podManagementPolicy: Parallel
- {run: 'kubectl set image sts/db main=db:2'}
- {run: kubectl label pod db-1 app=db --overwrite}
- apply:
    apiVersion: v1
    kind: Pod
    metadata:
      name: db-8
      labels: {app: else}
    spec:
      containers:
      - {name: main, image: 'own:1'}
- {run: kubectl scale sts db --replicas=12}
- {run: kubectl label pod db-0 app=else --overwrite}
- {run: kubectl scale sts db --replicas=2}
