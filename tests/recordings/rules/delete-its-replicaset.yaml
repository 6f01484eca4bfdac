title: A Deployment remakes a deleted ReplicaSet, which adopts orphaned pods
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
steps:
- {run: kubectl delete rs web-#1}
- {run: kubectl delete rs web-#1 --cascade=orphan}
- {run: kubectl delete rs web-#1 --cascade=foreground}
- {run: kubectl rollout pause deployment/web}
- {run: kubectl delete rs web-#1}
- {run: kubectl scale deployment web --replicas=3}
- {run: kubectl rollout resume deployment/web}
