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
    podManagementPolicy: Parallel
    updateStrategy: {type: RollingUpdate}
    ordinals: {start: 2}
steps:
- {run: 'kubectl set image sts/db main=db:2'}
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
      podManagementPolicy: Parallel
      updateStrategy: {type: RollingUpdate}
      ordinals: {start: 2}
- {run: 'kubectl set image sts/db main=db:3'}
- {run: 'kubectl set image sts/db main=db:2'}
- {run: 'kubectl patch sts db -p ''{"spec": {"updateStrategy": {"type": "RollingUpdate", "rollingUpdate": {"partition": 1}}}}'''}
- {run: 'kubectl set image sts/db main=db:2'}
- {run: 'kubectl set image sts/db main=db:bad'}
- {run: 'kubectl get sts db -o jsonpath=''{.status.replicas},{.status.readyReplicas},{.status.currentReplicas},{.status.updatedReplicas},{.status.availableReplicas},{.status.collisionCount}'''}
