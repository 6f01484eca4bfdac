title: A parallel set with pods that never turn ready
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
        - {name: main, image: 'db:slow'}
    podManagementPolicy: Parallel
steps:
- {run: 'kubectl set image sts/db main=db:crash'}
- {run: 'kubectl set image sts/db main=db:2'}
- {run: kubectl scale sts db --replicas=1}
