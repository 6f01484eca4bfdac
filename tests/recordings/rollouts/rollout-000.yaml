title: Random rollout 0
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
        - {name: main, image: 'app:sick'}
    strategy:
      rollingUpdate: {maxSurge: 1, maxUnavailable: 1}
    revisionHistoryLimit: 1
steps:
- {run: kubectl scale deployment red --replicas=0}
- {run: kubectl rollout undo deployment/red}
- {run: kubectl scale deployment red --replicas=7}
- {run: kubectl rollout resume deployment/red}
- {run: kubectl rollout undo deployment/red}
- {run: kubectl scale deployment red --replicas=6}
- {run: kubectl delete pods --all}
