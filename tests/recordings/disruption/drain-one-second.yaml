title: A drain looks for its pods only once a second
nodes:
- node-a
- name: node-b
  taints:
  - {key: spare, value: x, effect: NoSchedule}
tags: [placement]
objects:
- apiVersion: apps/v1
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
        - {name: main, image: 'web:1'}
steps:
- {run: kubectl taint node node-b spare-}
- {run: kubectl drain node-a --timeout=1s}
