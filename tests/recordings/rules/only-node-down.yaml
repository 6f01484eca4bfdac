title: The last node to be lost may still be tainted
objects:
- apiVersion: apps/v1
  kind: ReplicaSet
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
        tolerations:
        - {key: node.kubernetes.io/unreachable, operator: Exists, effect: NoExecute, tolerationSeconds: 5}
nodes: [node-1]
tags: [placement, uncertain]
steps:
- {node-down: node-1}
- {run: kubectl delete pod web-#1 --wait=false}
- {wait: 80s}
- {run: kubectl scale rs web --replicas=3}
- {run: kubectl delete pod web-#1 --force}
- {node-up: node-1}
