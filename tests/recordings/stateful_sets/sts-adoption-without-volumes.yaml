title: An adopted pod that lacks the claims holds the set up
objects:
- apiVersion: v1
  kind: Pod
  metadata:
    name: db-0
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
          schedulerName: none
      volumeClaimTemplates:
      - metadata:
          name: data
          labels: {tier: disk}
        spec:
          storageClassName: absent
          accessModes: [ReadWriteOnce]
          resources:
            requests: {storage: 1Gi}
- {run: 'kubectl get pvc -o custom-columns=NAME:.metadata.name,OWNER:.metadata.ownerReferences[*].name,CONTROLLER:.metadata.ownerReferences[*].controller,LABELS:.metadata.labels'}
- {run: kubectl delete pod db-0}
