title: With no pods the current revision moves on
objects:
- apiVersion: apps/v1
  kind: StatefulSet
  metadata: {name: db}
  spec:
    replicas: 2
    serviceName: db
    selector:
      matchLabels: {app: db}
    template:
      metadata:
        labels: {app: db}
      spec:
        containers:
        - {name: main, image: 'db:1'}
    updateStrategy:
      type: RollingUpdate
      rollingUpdate: {partition: 2}
steps:
- {run: 'kubectl set image sts/db main=db:2'}
- {run: kubectl scale sts db --replicas=0}
- {run: kubectl scale sts db --replicas=2}
- {run: 'kubectl get sts db -o jsonpath=''{.status.replicas},{.status.readyReplicas},{.status.currentReplicas},{.status.updatedReplicas},{.status.availableReplicas},{.status.collisionCount}'''}
