title: Orphaned pods and revisions are taken back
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
- {run: 'kubectl set image sts/db main=db:2'}
- {run: kubectl delete sts db --cascade=orphan}
- {run: kubectl delete pod db-1}
- apply:
    apiVersion: apps/v1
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
          - {name: main, image: 'db:2'}
- {run: kubectl rollout history sts/db}
- {run: kubectl delete sts db --cascade=orphan}
- apply:
    apiVersion: apps/v1
    kind: StatefulSet
    metadata: {name: db}
    spec:
      replicas: 2
      serviceName: db
      selector:
        matchLabels: {app: db}
      template:
        metadata:
          labels: {app: db}
        spec:
          containers:
          - {name: main, image: 'db:3'}
      updateStrategy:
        type: RollingUpdate
        rollingUpdate: {partition: 1}
- {run: kubectl delete pod db-0}
- {run: kubectl delete sts db --cascade=foreground}
- {run: kubectl get controllerrevisions}
