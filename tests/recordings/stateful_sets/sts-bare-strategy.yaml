title: A strategy that gives only its type
images: {'db:bad': pull-error, 'db:slow': never-ready, 'db:crash': crashes}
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
steps:
- {run: kubectl rollout status sts/db --watch=false}
- {run: 'kubectl set image sts/db main=db:bad'}
- {run: kubectl delete pod db-0}
- {run: 'kubectl get sts db -o jsonpath=''{.status.replicas},{.status.readyReplicas},{.status.currentReplicas},{.status.updatedReplicas},{.status.availableReplicas},{.status.collisionCount}'''}
- {run: kubectl rollout undo sts/db}
- {run: kubectl delete pod db-2}
- {run: 'kubectl set image sts/db main=db:2'}
- {run: kubectl rollout status sts/db --watch=false}
- {run: 'kubectl get sts db -o jsonpath=''{.status.replicas},{.status.readyReplicas},{.status.currentReplicas},{.status.updatedReplicas},{.status.availableReplicas},{.status.collisionCount}'''}
- {run: kubectl delete pod db-0}
