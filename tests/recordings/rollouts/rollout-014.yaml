title: Random rollout 14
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
      rollingUpdate: {maxSurge: 1, maxUnavailable: 1}
    minReadySeconds: 400
steps:
- {run: kubectl label pod red-#2-#any app=api --overwrite}
- apply:
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: red}
    spec:
      replicas: 7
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
- {run: 'kubectl set image deployment/red main=app:3'}
- {run: kubectl delete pods --all}
- {run: kubectl rollout pause deployment/red}
- {run: 'kubectl set image deployment/red main=app:sick'}
- {run: kubectl delete deployment red --cascade=orphan}
