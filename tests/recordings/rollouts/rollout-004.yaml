title: Random rollout 4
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
    strategy: {type: Recreate}
    minReadySeconds: 400
steps:
- {run: kubectl scale deployment red --replicas=0}
- {run: kubectl label pods -l app=api app=web --overwrite}
- {run: kubectl scale rs red-#2 --replicas=5}
- apply:
    apiVersion: apps/v1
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
          - {name: main, image: 'app:2'}
      strategy: {type: Recreate}
      minReadySeconds: 400
- {run: kubectl scale deployment red --replicas=8}
- {run: kubectl scale deployment red --replicas=7}
- {run: kubectl rollout undo deployment/red}
