title: The rollout commands on a DaemonSet
images: {'db:bad': pull-error, 'db:slow': never-ready, 'db:crash': crashes}
objects:
- apiVersion: apps/v1
  kind: DaemonSet
  metadata: {name: db}
  spec:
    selector:
      matchLabels: {app: db}
    template:
      metadata:
        labels: {app: db}
      spec:
        containers:
        - {name: main, image: 'db:1'}
steps:
- {run: kubectl rollout status ds/db}
- {run: kubectl rollout undo ds/db}
- {run: 'kubectl set image ds/db main=db:bad'}
- {run: kubectl rollout status ds/db --watch=false}
- {run: kubectl rollout history ds/db}
- {run: kubectl rollout history ds/db --revision=1}
- {run: kubectl rollout undo ds/db --dry-run=client}
- {run: kubectl rollout undo ds/db}
- {run: kubectl rollout undo ds/db --to-revision=3}
- {run: kubectl rollout pause ds/db}
- {run: kubectl rollout restart ds/db}
- {run: kubectl rollout history ds/db}
- {run: kubectl rollout history ds/db -o name}
- {run: kubectl rollout status ds/db}
- {run: 'kubectl patch ds db -p ''{"spec":{"updateStrategy":{"type":"OnDelete"}}}'''}
- {run: kubectl rollout status ds/db}
