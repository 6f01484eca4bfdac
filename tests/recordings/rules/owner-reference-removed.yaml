title: A pod stripped of its owner is adopted again
objects:
- apiVersion: apps/v1
  kind: ReplicaSet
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
- {run: 'kubectl patch pod web-#1 --type=json -p ''[{"op":"remove","path":"/metadata/ownerReferences"}]'''}
- {run: kubectl delete pod web-#2 --force --grace-period=0}
- {run: kubectl label pods --all app=other --overwrite}
