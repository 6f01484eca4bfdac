title: Revisions are renumbered when a template returns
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
steps:
- {run: 'kubectl set image sts/db main=db:2'}
- {run: kubectl annotate sts db kubernetes.io/change-cause=three}
- {run: 'kubectl set image sts/db main=db:3'}
- {run: kubectl rollout history sts/db}
- {run: kubectl rollout history sts/db --revision=2}
- {run: kubectl rollout history sts/db --revision=9}
- {run: kubectl rollout undo sts/db}
- {run: kubectl rollout history sts/db}
- {run: kubectl rollout undo sts/db --to-revision=1}
- {run: kubectl rollout undo sts/db --to-revision=5}
- {run: kubectl rollout undo sts/db --to-revision=1}
- {run: kubectl rollout undo sts/db --dry-run=client}
- {run: kubectl rollout undo sts/db --dry-run=server}
- {run: kubectl rollout restart sts/db}
- {run: kubectl rollout history sts/db}
- {run: kubectl rollout status sts/db --watch=false}
- {run: kubectl rollout status sts/db --revision=2}
- {run: kubectl rollout history sts/db -o name}
