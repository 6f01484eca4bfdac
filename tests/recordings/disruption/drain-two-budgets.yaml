title: A pod under two budgets cannot be evicted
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
- apiVersion: apps/v1
  kind: Deployment
  metadata: {name: api}
  spec:
    replicas: 1
    selector:
      matchLabels: {app: api}
    template:
      metadata:
        labels: {app: api}
      spec:
        containers:
        - {name: main, image: 'api:1'}
- apiVersion: policy/v1
  kind: PodDisruptionBudget
  metadata: {name: a}
  spec:
    selector:
      matchLabels: {app: web}
    minAvailable: 0
- apiVersion: policy/v1
  kind: PodDisruptionBudget
  metadata: {name: b}
  spec:
    selector:
      matchLabels: {app: web}
    minAvailable: 0
steps:
- {run: kubectl taint node node-b spare-}
- {run: kubectl drain node-a}
