title: Deletion cost ranks below readiness and above age
objects:
- apiVersion: apps/v1
  kind: ReplicaSet
  metadata: {name: web}
  spec:
    replicas: 3
    selector:
      matchLabels: {app: web}
    template:
      metadata:
        labels: {app: web}
      spec:
        containers:
        - {name: main, image: 'app:1'}
steps:
- {run: kubectl annotate pod web-#1 controller.kubernetes.io/pod-deletion-cost=-5}
- {run: kubectl annotate pod web-#2 controller.kubernetes.io/pod-deletion-cost=9}
- {run: 'kubectl set image rs/web main=app:2'}
- {run: kubectl scale rs web --replicas=4}
- {run: kubectl label pod web-#1 mark=cheap}
- {run: kubectl label pod web-#2 mark=dear}
- {unready: web-#2}
- {run: kubectl scale rs web --replicas=3}
- {run: kubectl scale rs web --replicas=2}
