title: minReadySeconds paces a rollout
objects:
- apiVersion: apps/v1
  kind: Deployment
  metadata: {name: web}
  spec:
    replicas: 2
    selector:
      matchLabels: {app: web}
    template:
      metadata:
        labels: {app: web}
      spec:
        containers:
        - {name: main, image: 'app:1'}
    minReadySeconds: 20
    strategy:
      rollingUpdate: {maxSurge: 1, maxUnavailable: 0}
steps:
- {wait: 22s}
- {run: 'kubectl set image deployment/web main=app:2'}
- {wait: 24s}
- {wait: 24s}
