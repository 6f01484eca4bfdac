title: Random rollout 33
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
      rollingUpdate: {maxSurge: 1, maxUnavailable: 1}
steps:
- {run: 'kubectl set image deployment/red main=app:missing'}
- {run: 'kubectl set image deployment/red main=app:sick'}
- {run: kubectl rollout pause deployment/red}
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
          - {name: main, image: 'app:sick'}
      strategy:
        rollingUpdate: {maxSurge: 1, maxUnavailable: 1}
- {run: kubectl delete rs red-#1 --cascade=orphan}
- {run: kubectl delete deployment red --cascade=orphan}
- {run: kubectl scale rs red-#2 --replicas=0}
