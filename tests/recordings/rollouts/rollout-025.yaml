title: Random rollout 25
tags: [uncertain]
images: {'app:missing': pull-error, 'app:sick': never-ready}
objects:
- apiVersion: apps/v1
  kind: Deployment
  metadata: {name: red}
  spec:
    replicas: 3
    selector:
      matchLabels: {app: web}
    template:
      metadata:
        labels: {app: web}
      spec:
        containers:
        - {name: main, image: 'app:1'}
    strategy:
      rollingUpdate: {maxSurge: 25%, maxUnavailable: 25%}
steps:
- {run: kubectl label pod red-#2-#any app=api --overwrite}
- {run: 'kubectl set image deployment/red main=app:1'}
- {run: kubectl label pods -l app=api app=web --overwrite}
- {run: kubectl rollout undo deployment/red}
- {run: kubectl delete rs red-#2 --cascade=background}
- {run: kubectl scale deployment red --replicas=0}
- {run: kubectl scale rs red-#1 --replicas=2}
