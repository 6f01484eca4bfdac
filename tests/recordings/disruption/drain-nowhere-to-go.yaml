title: With no other node a budget lets one pod go
nodes: [node-a]
tags: [placement]
objects:
- apiVersion: apps/v1
  kind: Deployment
  metadata: {name: web}
  spec:
    replicas: 3
    selector:
      matchLabels: {app: web}
    template:
      metadata:
        labels: {app: web}
      spec:
        containers:
        - {name: main, image: 'web:1'}
- apiVersion: policy/v1
  kind: PodDisruptionBudget
  metadata: {name: web}
  spec:
    selector:
      matchLabels: {app: web}
    minAvailable: 2
steps:
- {run: kubectl drain node-a --timeout=3s}
- {run: kubectl get pdb}
- {run: kubectl drain node-a --disable-eviction --grace-period=0}
- {run: kubectl uncordon node-a}
