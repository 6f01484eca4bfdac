title: Recreate waits for a pod on a dead node
nodes: [node-1, node-2]
tags: [uncertain]
steps:
- {run: kubectl cordon node-2}
- apply:
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web}
    spec:
      replicas: 1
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
      strategy: {type: Recreate}
- {run: kubectl uncordon node-2}
- {node-down: node-1}
- {wait: 75s}
- {run: 'kubectl set image deployment/web main=app:2'}
- {node-up: node-1}
