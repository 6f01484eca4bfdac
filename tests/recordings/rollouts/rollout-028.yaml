title: Random rollout 28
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
        - {name: main, image: 'app:sick'}
    strategy:
      rollingUpdate: {maxSurge: 100%, maxUnavailable: 0}
    revisionHistoryLimit: 1
steps:
- {run: kubectl delete deployment red --cascade=orphan}
- {run: 'kubectl set image deployment/red main=app:sick'}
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
          - {name: main, image: 'app:sick'}
      strategy:
        rollingUpdate: {maxSurge: 100%, maxUnavailable: 0}
      revisionHistoryLimit: 1
- {run: kubectl delete pod red-#1-#any}
- {run: kubectl scale deployment red --replicas=4}
- {run: kubectl rollout pause deployment/red}
- {run: 'kubectl set image deployment/red main=app:1'}
