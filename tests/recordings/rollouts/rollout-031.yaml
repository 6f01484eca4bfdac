title: Random rollout 31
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
      rollingUpdate: {maxSurge: 1, maxUnavailable: 1}
    minReadySeconds: 400
steps:
- {run: kubectl delete deployment red --cascade=orphan}
- {run: kubectl rollout resume deployment/red}
- {run: kubectl scale deployment red --replicas=4}
- {run: kubectl scale rs red-#1 --replicas=3}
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
          - {name: main, image: 'app:3'}
      strategy:
        rollingUpdate: {maxSurge: 1, maxUnavailable: 1}
      minReadySeconds: 400
- {run: kubectl rollout restart deployment/red}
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
          - {name: main, image: 'app:sick'}
      strategy:
        rollingUpdate: {maxSurge: 1, maxUnavailable: 1}
      minReadySeconds: 400
