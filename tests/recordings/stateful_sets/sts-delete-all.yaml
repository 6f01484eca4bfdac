title: Deleting every pod at once
objects:
- apiVersion: apps/v1
  kind: StatefulSet
  metadata: {name: db}
  spec:
    replicas: 3
    serviceName: db
    selector:
      matchLabels: {app: db}
    template:
      metadata:
        labels: {app: db}
      spec:
        containers:
        - {name: main, image: 'db:1'}
steps:
- {run: kubectl delete pods --all}
- {run: kubectl delete pod -l app=db --force}
- {run: kubectl set env sts/db A=1}
- {run: kubectl delete pod db-0 --wait=false}
- {run: kubectl delete sts db}
