title: Pods below the partition come back at the current revision
objects:
- apiVersion: apps/v1
  kind: StatefulSet
  metadata: {name: db}
  spec:
    replicas: 4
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
- {run: kubectl rollout status sts/db --watch=false}
- {run: 'kubectl get sts db -o jsonpath=''{.status.replicas},{.status.readyReplicas},{.status.currentReplicas},{.status.updatedReplicas},{.status.availableReplicas},{.status.collisionCount}'''}
- {run: kubectl delete pod db-0 db-3}
- {run: 'kubectl set image sts/db main=db:3'}
- {run: kubectl scale sts db --replicas=1}
- {run: kubectl scale sts db --replicas=3}
- {run: 'kubectl patch sts db -p ''{"spec": {"updateStrategy": {"type": "RollingUpdate", "rollingUpdate": {"partition": 9}}}}'''}
- {run: kubectl delete pod db-2}
- {run: kubectl rollout status sts/db --watch=false}
- {run: 'kubectl patch sts db -p ''{"spec": {"updateStrategy": {"type": "RollingUpdate", "rollingUpdate": {"partition": 0}}}}'''}
- {run: 'kubectl get sts db -o jsonpath=''{.status.replicas},{.status.readyReplicas},{.status.currentReplicas},{.status.updatedReplicas},{.status.availableReplicas},{.status.collisionCount}'''}
- {run: kubectl rollout status sts/db --watch=false}
