title: How far a drain gets before its time-out
nodes:
- node-a
- name: node-b
  taints:
  - {key: spare, value: x, effect: NoSchedule}
tags: [placement, uncertain]
objects:
- apiVersion: apps/v1
  kind: Deployment
  metadata: {name: web}
  spec:
    replicas: 4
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
    maxUnavailable: 1
steps:
- {run: kubectl taint node node-b spare-}
- {run: kubectl drain node-a --timeout=4s}
