title: A pod on a lost node is not replaced
nodes:
- name: a
  labels: {pool: db}
- b
tags: [placement]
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
        nodeSelector: {pool: db}
        tolerations:
        - {key: node.kubernetes.io/unreachable, operator: Exists, effect: NoExecute, tolerationSeconds: 5}
steps:
- {run: kubectl label node b pool=db}
- {node-down: a}
- {wait: 80s}
- {run: kubectl delete pod db-1 --force}
- {run: kubectl delete pod db-0 --force}
