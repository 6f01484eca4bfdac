title: Random rollout 6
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
        - {name: main, image: 'app:1'}
    strategy:
      rollingUpdate: {maxSurge: 0, maxUnavailable: 1}
    minReadySeconds: 400
steps:
- {run: kubectl delete rs red-#2 --cascade=background}
- {run: kubectl label pod red-#2-#any app=api --overwrite}
- {run: kubectl delete deployment red --cascade=orphan}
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
          - {name: main, image: 'app:1'}
      strategy:
        rollingUpdate: {maxSurge: 0, maxUnavailable: 1}
      minReadySeconds: 400
- {run: kubectl label pods -l app=api app=web --overwrite}
- {run: kubectl rollout undo deployment/red}
- {run: kubectl scale rs red-#1 --replicas=1}
