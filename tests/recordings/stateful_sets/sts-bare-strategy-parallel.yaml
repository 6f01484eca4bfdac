title: A parallel set whose strategy gives only its type
images: {'db:bad': pull-error, 'db:slow': never-ready, 'db:crash': crashes}
tags: [uncertain]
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
    updateStrategy: {type: RollingUpdate}
    podManagementPolicy: Parallel
steps:
- {run: 'kubectl set image sts/db main=db:bad'}
- {run: kubectl delete pod db-0}
- {run: 'kubectl get sts db -o jsonpath=''{.status.replicas},{.status.readyReplicas},{.status.currentReplicas},{.status.updatedReplicas},{.status.availableReplicas},{.status.collisionCount}'''}
- {run: 'kubectl set image sts/db main=db:2'}
- {run: 'kubectl get sts db -o jsonpath=''{.status.replicas},{.status.readyReplicas},{.status.currentReplicas},{.status.updatedReplicas},{.status.availableReplicas},{.status.collisionCount}'''}
