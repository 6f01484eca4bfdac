title: A stuck rollout is reported after its deadline, and not rolled back
objects:
- apiVersion: apps/v1
  kind: Deployment
  metadata: {name: web}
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
    progressDeadlineSeconds: 8
images: {'app:missing': pull-error, 'app:sick': never-ready, 'app:crash': crashes, 'app:done': completes}
steps:
- {run: 'kubectl set image deployment/web main=app:missing'}
- {run: kubectl rollout status deployment/web}
- {run: kubectl rollout status deployment/web --watch=false}
- {run: 'kubectl set image deployment/web main=app:2'}
- {run: kubectl rollout status deployment/web}
