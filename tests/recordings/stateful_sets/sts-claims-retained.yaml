title: Claims outlive their pods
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
    podManagementPolicy: Parallel
steps:
- {run: 'kubectl get pvc -o custom-columns=NAME:.metadata.name,OWNER:.metadata.ownerReferences[*].name,CONTROLLER:.metadata.ownerReferences[*].controller,LABELS:.metadata.labels'}
- {run: 'kubectl get pod db-0 -o jsonpath=''{.spec.volumes[0]}'''}
- {run: kubectl scale sts db --replicas=1}
- {run: 'kubectl get pvc -o custom-columns=NAME:.metadata.name,OWNER:.metadata.ownerReferences[*].name,CONTROLLER:.metadata.ownerReferences[*].controller,LABELS:.metadata.labels'}
- {run: kubectl describe sts db}
- {run: kubectl delete sts db}
- {run: 'kubectl get pvc -o custom-columns=NAME:.metadata.name,OWNER:.metadata.ownerReferences[*].name,CONTROLLER:.metadata.ownerReferences[*].controller,LABELS:.metadata.labels'}
