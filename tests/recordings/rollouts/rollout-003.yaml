title: Random rollout 3
tags: [uncertain]
images: {'app:missing': pull-error, 'app:sick': never-ready}
objects:
- apiVersion: apps/v1
  kind: Deployment
  metadata: {name: red}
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
    strategy:
      rollingUpdate: {maxSurge: 1, maxUnavailable: 0}
steps:
- {run: kubectl scale deployment red --replicas=4}
- {run: 'kubectl set image deployment/red main=app:missing'}
- {run: kubectl delete pod red-#2-#any}
- {run: kubectl scale deployment red --replicas=1}
- {run: kubectl scale deployment red --replicas=2}
- {run: kubectl delete rs red-#1 --cascade=orphan}
- {run: kubectl delete pods --all}
