title: r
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
    updateStrategy:
      type: RollingUpdate
      rollingUpdate: {partition: 2}
steps:
- apply:
    apiVersion: apps/v1
    kind: StatefulSet
    metadata: {name: db}
    spec:
      replicas: 1
      serviceName: db
      selector:
        matchLabels: {app: db}
      template:
        metadata:
          labels: {app: db}
        spec:
          containers:
          - {name: main, image: 'db:bad'}
      updateStrategy:
        type: RollingUpdate
        rollingUpdate: {partition: 2}
- {run: kubectl delete pod db-2}
- {run: 'kubectl set image sts/db main=db:3'}
- {run: 'kubectl set image sts/db main=db:bad'}
- {run: 'kubectl patch sts db -p ''{"spec": {"ordinals": {"start": 0}}}'''}
- {run: 'kubectl patch sts db -p ''{"spec": {"updateStrategy": {"type": "RollingUpdate", "rollingUpdate": {"partition": 2}}}}'''}
- {run: 'kubectl set image sts/db main=db:2'}
- {run: 'kubectl get sts db -o jsonpath=''{.status.replicas},{.status.readyReplicas},{.status.currentReplicas},{.status.updatedReplicas},{.status.availableReplicas},{.status.collisionCount}'''}
