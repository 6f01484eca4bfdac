title: Random rollout 1
tags: [uncertain]
images: {'app:missing': pull-error, 'app:sick': never-ready}
objects:
- apiVersion: apps/v1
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
        - {name: main, image: 'app:1'}
    strategy:
      rollingUpdate: {maxSurge: 1, maxUnavailable: 0}
    revisionHistoryLimit: 1
steps:
- {run: kubectl scale rs red-#2 --replicas=2}
- {run: kubectl delete pod red-#2-#any}
- {run: kubectl rollout restart deployment/red}
- apply:
    apiVersion: apps/v1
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
        rollingUpdate: {maxSurge: 1, maxUnavailable: 0}
      revisionHistoryLimit: 1
- {run: kubectl delete rs red-#2 --cascade=orphan}
- {run: kubectl rollout pause deployment/red}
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
          - {name: main, image: 'app:2'}
      strategy:
        rollingUpdate: {maxSurge: 1, maxUnavailable: 0}
      revisionHistoryLimit: 1
