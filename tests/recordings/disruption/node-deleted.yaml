title: The pods of a deleted Node go after a while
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
    replicas: 2
    selector:
      matchLabels: {app: web}
    template:
      metadata:
        labels: {app: web}
      spec:
        containers:
        - {name: main, image: 'web:1'}
- apiVersion: v1
  kind: Pod
  metadata:
    name: solo
    labels: {app: solo}
  spec:
    containers:
    - {name: main, image: 'solo:1'}
steps:
- {run: kubectl taint node node-b spare-}
- {run: kubectl delete node node-a}
- {wait: 90s}
