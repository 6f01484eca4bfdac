title: Random rollout 2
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
      rollingUpdate: {maxSurge: 50%, maxUnavailable: 50%}
    revisionHistoryLimit: 1
steps:
- {run: kubectl label pod red-#1-#any app=api --overwrite}
- {run: kubectl scale deployment red --replicas=1}
- {run: kubectl delete pods --all}
- {run: kubectl rollout resume deployment/red}
- {run: 'kubectl set image deployment/red main=app:3'}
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
          - {name: main, image: 'app:3'}
      strategy:
        rollingUpdate: {maxSurge: 50%, maxUnavailable: 50%}
      revisionHistoryLimit: 1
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
          - {name: main, image: 'app:2'}
      strategy:
        rollingUpdate: {maxSurge: 50%, maxUnavailable: 50%}
      revisionHistoryLimit: 1
