title: A failed pod is replaced under its name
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
- {evict: db-1}
- {unready: db-0}
- {evict: db-2}
- {run: kubectl delete pod db-1}
- {ready: db-0}
- exit: {pod: db-1, code: 0}
- {run: kubectl describe sts db}
