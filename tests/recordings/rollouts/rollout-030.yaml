title: Random rollout 30
tags: [uncertain]
images: {'app:missing': pull-error, 'app:sick': never-ready}
objects:
- apiVersion: apps/v1
  kind: Deployment
  metadata: {name: red}
  spec:
    replicas: 1
    selector:
      matchLabels: {app: web}
    template:
      metadata:
        labels: {app: web}
      spec:
        containers:
        - {name: main, image: 'app:sick'}
    strategy:
      rollingUpdate: {maxSurge: 50%, maxUnavailable: 50%}
    minReadySeconds: 400
steps:
- {run: kubectl scale rs red-#1 --replicas=3}
- {run: kubectl delete rs red-#2 --cascade=orphan}
- {run: kubectl rollout restart deployment/red}
- {run: 'kubectl set image deployment/red main=app:3'}
- apply:
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: red}
    spec:
      replicas: 1
      selector:
        matchLabels: {app: web}
      template:
        metadata:
          labels: {app: web}
        spec:
          containers:
          - {name: main, image: 'app:3'}
      strategy:
        rollingUpdate: {maxSurge: 50%, maxUnavailable: 50%}
      minReadySeconds: 400
- {run: kubectl delete rs red-#2 --cascade=background}
- {run: kubectl rollout restart deployment/red}
