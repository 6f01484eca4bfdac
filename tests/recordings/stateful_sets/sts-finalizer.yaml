title: A held pod holds up the others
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
steps:
- {run: 'kubectl patch pod db-1 -p ''{"metadata":{"finalizers":["example.com/hold"]}}'''}
- {run: 'kubectl set image sts/db main=db:2'}
- {run: 'kubectl get sts db -o jsonpath=''{.status.replicas},{.status.readyReplicas},{.status.currentReplicas},{.status.updatedReplicas},{.status.availableReplicas},{.status.collisionCount}'''}
- {run: kubectl scale sts db --replicas=1}
- {run: 'kubectl patch pod db-1 --type=merge -p ''{"metadata":{"finalizers":null}}'''}
