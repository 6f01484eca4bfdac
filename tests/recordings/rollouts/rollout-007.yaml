title: Random rollout 7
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
      rollingUpdate: {maxSurge: 1, maxUnavailable: 1}
steps:
- apply:
    apiVersion: apps/v1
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
- {run: kubectl delete rs red-#2 --cascade=orphan}
- {run: kubectl delete pod red-#1-#any}
- {run: kubectl delete pod red-#2-#any}
- {run: kubectl delete pods --all}
- {run: kubectl delete pod red-#1-#any}
- {run: kubectl label pod red-#2-#any app=api --overwrite}
