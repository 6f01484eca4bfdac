title: Random rollout 35
tags: [uncertain]
images: {'app:missing': pull-error, 'app:sick': never-ready}
objects:
- apiVersion: apps/v1
  kind: Deployment
  metadata: {name: red}
  spec:
    replicas: 5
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
steps:
- {run: kubectl rollout undo deployment/red}
- {run: kubectl rollout resume deployment/red}
- apply:
    apiVersion: apps/v1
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
          - {name: main, image: 'app:3'}
      strategy:
        rollingUpdate: {maxSurge: 50%, maxUnavailable: 50%}
- {run: kubectl scale rs red-#1 --replicas=0}
- {run: kubectl delete rs red-#2 --cascade=orphan}
- {run: kubectl scale rs red-#1 --replicas=5}
- {run: 'kubectl set image deployment/red main=app:missing'}
