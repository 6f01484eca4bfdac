title: maxUnavailable is dropped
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
      rollingUpdate: {maxUnavailable: 2}
    podManagementPolicy: Parallel
steps:
- {run: 'kubectl get sts db -o jsonpath=''{.spec.updateStrategy}'''}
- {run: 'kubectl set image sts/db main=db:bad'}
