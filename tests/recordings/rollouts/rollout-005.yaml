title: Random rollout 5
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
        - {name: main, image: 'app:sick'}
    strategy:
      rollingUpdate: {maxSurge: 1, maxUnavailable: 1}
    minReadySeconds: 400
steps:
- {run: kubectl delete pods --all}
- {run: kubectl label pod red-#1-#any app=api --overwrite}
- {run: 'kubectl set image deployment/red main=app:3'}
- apply:
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: red}
    spec:
      replicas: 8
      selector:
        matchLabels: {app: web}
      template:
        metadata:
          labels: {app: web}
        spec:
          containers:
          - {name: main, image: 'app:missing'}
      strategy:
        rollingUpdate: {maxSurge: 1, maxUnavailable: 1}
      minReadySeconds: 400
- {run: kubectl rollout undo deployment/red}
- {run: kubectl label pods -l app=api app=web --overwrite}
- {run: kubectl delete pod red-#2-#any}
