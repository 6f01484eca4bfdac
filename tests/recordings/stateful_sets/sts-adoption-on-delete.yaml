title: An adopted pod stays under OnDelete
objects:
- apiVersion: v1
  kind: Pod
  metadata:
    name: db-1
    labels: {app: db}
  spec:
    containers:
    - {name: main, image: 'own:1'}
steps:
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
          - {name: main, image: 'db:1'}
      updateStrategy: {type: OnDelete}
- {run: 'kubectl get sts db -o jsonpath=''{.status.replicas},{.status.readyReplicas},{.status.currentReplicas},{.status.updatedReplicas},{.status.availableReplicas},{.status.collisionCount}'''}
- {run: kubectl delete pod db-1}
