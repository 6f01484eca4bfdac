title: Random rollout 37
tags: [uncertain]
images: {'app:missing': pull-error, 'app:sick': never-ready}
objects:
- apiVersion: apps/v1
  kind: Deployment
  metadata: {name: red}
  spec:
    replicas: 4
    selector:
      matchLabels: {app: web}
    template:
      metadata:
        labels: {app: web}
      spec:
        containers:
        - {name: main, image: 'app:1'}
    strategy:
      rollingUpdate: {maxSurge: 50%, maxUnavailable: 50%}
    minReadySeconds: 400
steps:
- {run: kubectl rollout restart deployment/red}
- {run: kubectl delete deployment red --cascade=orphan}
- {run: kubectl scale rs red-#2 --replicas=3}
- {run: kubectl label pods -l app=api app=web --overwrite}
- {run: kubectl rollout restart deployment/red}
- {run: kubectl scale deployment red --replicas=1}
- {run: kubectl delete pods --all}
