title: The retention policy deletes claims
objects:
- apiVersion: apps/v1
  kind: StatefulSet
  metadata: {name: db}
  spec:
    replicas: 4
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
    persistentVolumeClaimRetentionPolicy: {whenDeleted: Retain, whenScaled: Delete}
steps:
- {run: 'kubectl get pvc -o custom-columns=NAME:.metadata.name,OWNER:.metadata.ownerReferences[*].name,CONTROLLER:.metadata.ownerReferences[*].controller,LABELS:.metadata.labels'}
- {run: kubectl delete pod db-0}
- {run: kubectl scale sts db --replicas=3}
- {run: 'kubectl get pvc -o custom-columns=NAME:.metadata.name,OWNER:.metadata.ownerReferences[*].name,CONTROLLER:.metadata.ownerReferences[*].controller,LABELS:.metadata.labels'}
- {run: 'kubectl patch sts db -p ''{"spec": {"persistentVolumeClaimRetentionPolicy": {"whenDeleted": "Delete", "whenScaled":
    "Retain"}}}'''}
- {run: kubectl scale sts db --replicas=2}
- {run: 'kubectl get pvc -o custom-columns=NAME:.metadata.name,OWNER:.metadata.ownerReferences[*].name,CONTROLLER:.metadata.ownerReferences[*].controller,LABELS:.metadata.labels'}
- {run: 'kubectl patch sts db -p ''{"spec": {"persistentVolumeClaimRetentionPolicy": {"whenDeleted": "Retain", "whenScaled":
    "Retain"}}}'''}
- {run: 'kubectl get pvc -o custom-columns=NAME:.metadata.name,OWNER:.metadata.ownerReferences[*].name,CONTROLLER:.metadata.ownerReferences[*].controller,LABELS:.metadata.labels'}
- {run: 'kubectl patch sts db -p ''{"spec": {"persistentVolumeClaimRetentionPolicy": {"whenDeleted": "Delete", "whenScaled":
    "Delete"}}}'''}
- {run: kubectl scale sts db --replicas=1}
- {run: 'kubectl get pvc -o custom-columns=NAME:.metadata.name,OWNER:.metadata.ownerReferences[*].name,CONTROLLER:.metadata.ownerReferences[*].controller,LABELS:.metadata.labels'}
- {run: kubectl delete sts db}
- {run: 'kubectl get pvc -o custom-columns=NAME:.metadata.name,OWNER:.metadata.ownerReferences[*].name,CONTROLLER:.metadata.ownerReferences[*].controller,LABELS:.metadata.labels'}
