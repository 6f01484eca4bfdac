title: Random rollout 27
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
      rollingUpdate: {maxSurge: 1, maxUnavailable: 1}
    minReadySeconds: 400
steps:
- {run: kubectl delete rs red-#1 --cascade=orphan}
- {run: kubectl label pods -l app=api app=web --overwrite}
- {run: kubectl rollout undo deployment/red}
- {run: 'kubectl set image deployment/red main=app:sick'}
- apply:
    apiVersion: apps/v1
    kind: ReplicaSet
    metadata: {name: blue}
    spec:
      replicas: 1
      selector:
        matchLabels: {app: web}
      template:
        metadata:
          labels: {app: web}
        spec:
          containers:
          - {name: main, image: 'app:2'}
- {run: kubectl delete deployment red --cascade=orphan}
- {run: kubectl delete pods --all}
