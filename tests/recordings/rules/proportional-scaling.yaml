title: Scaling a stuck rollout is shared in proportion
objects:
- apiVersion: apps/v1
  kind: Deployment
  metadata: {name: web}
  spec:
    replicas: 10
    selector:
      matchLabels: {app: web}
    template:
      metadata:
        labels: {app: web}
      spec:
        containers:
        - {name: main, image: 'app:1'}
    strategy:
      rollingUpdate: {maxSurge: 3, maxUnavailable: 2}
images: {'app:missing': pull-error, 'app:sick': never-ready, 'app:crash': crashes, 'app:done': completes}
tags: [uncertain]
steps:
- {run: 'kubectl set image deployment/web main=app:missing'}
- {run: kubectl scale deployment web --replicas=15}
- {run: kubectl scale deployment web --replicas=4}
- {run: kubectl scale deployment web --replicas=0}
- {run: kubectl scale deployment web --replicas=3}
