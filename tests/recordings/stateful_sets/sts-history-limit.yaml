title: Revisions in use outlast the limit
objects:
- apiVersion: apps/v1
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
        - {name: main, image: 'db:1'}
    revisionHistoryLimit: 1
steps:
- {run: 'kubectl set image sts/db main=db:2'}
- {run: 'kubectl set image sts/db main=db:3'}
- {run: 'kubectl set image sts/db main=db:4'}
- {run: kubectl rollout history sts/db}
- {run: 'kubectl patch sts db -p ''{"spec": {"updateStrategy": {"type": "RollingUpdate", "rollingUpdate": {"partition": 1}},
    "revisionHistoryLimit": 0}}'''}
- {run: 'kubectl set image sts/db main=db:5'}
- {run: kubectl rollout history sts/db}
- {run: 'kubectl set image sts/db main=db:6'}
- {run: kubectl rollout history sts/db}
- {run: kubectl rollout undo sts/db}
- {run: 'kubectl get sts db -o jsonpath=''{.status.replicas},{.status.readyReplicas},{.status.currentReplicas},{.status.updatedReplicas},{.status.availableReplicas},{.status.collisionCount}'''}
