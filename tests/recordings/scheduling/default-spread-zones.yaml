title: Default spreading weighs zones and nodes
tags: [placement]
nodes:
- name: a
  labels: {topology.kubernetes.io/zone: x}
- name: b
  labels: {topology.kubernetes.io/zone: x}
- name: c
  labels: {topology.kubernetes.io/zone: y}
steps:
- apply:
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web}
    spec:
      replicas: 7
      selector:
        matchLabels: {app: web}
      template:
        metadata:
          labels: {app: web}
        spec:
          containers:
          - {name: main, image: 'app:1'}
