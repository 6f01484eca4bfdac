title: A refused pod is retried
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
        serviceAccountName: robot
steps:
- {run: kubectl get sts}
- {run: kubectl create serviceaccount robot}
