title: Random rollout 24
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
      rollingUpdate: {maxSurge: 1, maxUnavailable: 0}
steps:
- {run: kubectl delete pod red-#1-#any}
- {run: kubectl delete pods --all}
- {run: kubectl delete pods --all}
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
        rollingUpdate: {maxSurge: 1, maxUnavailable: 0}
- {run: 'kubectl set image deployment/red main=app:sick'}
- apply:
    apiVersion: apps/v1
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
          - {name: main, image: 'app:missing'}
      strategy:
        rollingUpdate: {maxSurge: 1, maxUnavailable: 0}
- {run: kubectl label pods -l app=api app=web --overwrite}
