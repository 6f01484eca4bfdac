title: What blocks an ordered scale-down
objects:
- apiVersion: apps/v1
  kind: StatefulSet
  metadata: {name: db}
  spec:
    replicas: 5
    serviceName: db
    selector:
      matchLabels: {app: db}
    template:
      metadata:
        labels: {app: db}
      spec:
        containers:
        - {name: main, image: 'db:1'}
steps:
- {unready: db-2}
- {unready: db-4}
- {run: kubectl scale sts db --replicas=1}
- {ready: db-2}
- {run: kubectl scale sts db --replicas=4}
- {unready: db-1}
- {run: kubectl scale sts db --replicas=0}
