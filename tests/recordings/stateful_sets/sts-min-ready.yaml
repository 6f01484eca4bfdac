title: minReadySeconds paces creation and updates
objects:
- apiVersion: apps/v1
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
    minReadySeconds: 20
steps:
- {run: 'kubectl get sts db -o jsonpath=''{.status.replicas},{.status.readyReplicas},{.status.currentReplicas},{.status.updatedReplicas},{.status.availableReplicas},{.status.collisionCount}'''}
- {wait: 24s}
- {run: kubectl scale sts db --replicas=2}
- {run: 'kubectl set image sts/db main=db:2'}
- {wait: 20s}
