title: One controller spreads its pods, and a Deployment thins the crowded node
nodes: [node-1, node-2]
tags: [placement]
steps:
- {run: kubectl cordon node-2}
- apply:
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web}
    spec:
      replicas: 2
      selector:
        matchLabels: {app: web}
      template:
        metadata:
          labels: {app: web}
        spec:
          containers:
          - {name: main, image: 'app:1'}
- {run: kubectl uncordon node-2}
- {run: kubectl scale deployment web --replicas=3}
- {run: kubectl scale deployment web --replicas=2}
- {run: kubectl scale deployment web --replicas=6}
- {run: 'kubectl set image deployment/web main=app:2'}
