title: Old ReplicaSets past the limit go once a rollout is complete
objects:
- apiVersion: apps/v1
  kind: Deployment
  metadata: {name: web}
  spec:
    replicas: 2
    selector:
      matchLabels: {app: web}
    template:
      metadata:
        labels: {app: web}
      spec:
        containers:
        - {name: main, image: 'app:1'}
    revisionHistoryLimit: 1
images: {'app:missing': pull-error, 'app:sick': never-ready, 'app:crash': crashes, 'app:done': completes}
steps:
- {run: 'kubectl set image deployment/web main=app:2'}
- {run: 'kubectl set image deployment/web main=app:missing'}
- {run: 'kubectl set image deployment/web main=app:3'}
- {run: 'kubectl set image deployment/web main=app:1'}
- {run: kubectl rollout undo deployment/web --to-revision=2}
- {run: 'kubectl patch deployment web -p ''{"spec":{"revisionHistoryLimit":0}}'''}
- {run: kubectl rollout undo deployment/web}
