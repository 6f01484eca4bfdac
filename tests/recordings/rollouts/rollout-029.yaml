title: Random rollout 29
tags: [uncertain]
images: {'app:missing': pull-error, 'app:sick': never-ready}
objects:
- apiVersion: apps/v1
  kind: Deployment
  metadata: {name: red}
  spec:
    replicas: 6
    selector:
      matchLabels: {app: web}
    template:
      metadata:
        labels: {app: web}
      spec:
        containers:
        - {name: main, image: 'app:1'}
    strategy:
      rollingUpdate: {maxSurge: 100%, maxUnavailable: 0}
    minReadySeconds: 400
steps:
- {run: kubectl scale deployment red --replicas=5}
- {run: 'kubectl set image deployment/red main=app:1'}
- {run: 'kubectl set image deployment/red main=app:missing'}
- {run: kubectl rollout pause deployment/red}
- {run: kubectl delete pod red-#2-#any}
- {run: kubectl delete deployment red --cascade=orphan}
- {run: 'kubectl set image deployment/red main=app:2'}
