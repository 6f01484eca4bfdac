title: All chosen nodes are cordoned before any is drained
nodes:
- name: node-a
  labels: {pool: old}
- name: node-b
  labels: {pool: old}
- name: node-c
  taints:
  - {key: spare, value: x, effect: NoSchedule}
tags: [placement]
objects:
- apiVersion: apps/v1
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
        - {name: main, image: 'web:1'}
steps:
- {run: kubectl taint node node-c spare-}
- {run: kubectl drain -l pool=old}
