title: Reading a StatefulSet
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
- {run: kubectl get sts}
- {run: kubectl get sts -o wide}
- {run: kubectl describe sts db}
- {run: 'kubectl get sts db -o jsonpath=''{.status.replicas},{.status.readyReplicas},{.status.currentReplicas},{.status.updatedReplicas},{.status.availableReplicas},{.status.collisionCount}'''}
- {run: 'kubectl get pod db-1 -o jsonpath=''{.spec.hostname} {.spec.subdomain} {.metadata.generateName}'''}
- {run: kubectl rollout status sts/db}
- {run: kubectl rollout history sts/db}
- {run: kubectl rollout pause sts/db}
- {run: kubectl rollout resume sts/db}
- {run: kubectl rollout undo sts/db}
- {run: kubectl get controllerrevisions}
- {run: kubectl scale sts db --replicas=1}
- {run: kubectl describe sts db}
