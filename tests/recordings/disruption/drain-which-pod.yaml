title: Either of two pods under one budget goes first
nodes: [node-a]
tags: [uncertain]
objects:
- apiVersion: v1
  kind: Pod
  metadata:
    name: a
    labels: {app: web}
  spec:
    containers:
    - {name: main, image: 'a:1'}
- apiVersion: v1
  kind: Pod
  metadata:
    name: b
    labels: {app: web}
  spec:
    containers:
    - {name: main, image: 'b:1'}
- apiVersion: v1
  kind: Pod
  metadata:
    name: c
    labels: {app: web}
  spec:
    containers:
    - {name: main, image: 'c:1'}
- apiVersion: policy/v1
  kind: PodDisruptionBudget
  metadata: {name: web}
  spec:
    selector:
      matchLabels: {app: web}
    minAvailable: 2
steps:
- {run: kubectl drain node-a --force --timeout=3s}
