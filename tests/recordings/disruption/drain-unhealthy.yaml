title: Pods that are not ready, under both policies
images: {'sick:1': never-ready, 'ill:1': never-ready, 'stuck:1': pull-error}
nodes:
- node-a
- name: node-b
  taints:
  - {key: spare, value: x, effect: NoSchedule}
tags: [placement]
objects:
- apiVersion: apps/v1
  kind: Deployment
  metadata: {name: sick}
  spec:
    replicas: 2
    selector:
      matchLabels: {app: sick}
    template:
      metadata:
        labels: {app: sick}
      spec:
        containers:
        - {name: main, image: 'sick:1'}
- apiVersion: apps/v1
  kind: Deployment
  metadata: {name: ill}
  spec:
    replicas: 2
    selector:
      matchLabels: {app: ill}
    template:
      metadata:
        labels: {app: ill}
      spec:
        containers:
        - {name: main, image: 'ill:1'}
- apiVersion: apps/v1
  kind: Deployment
  metadata: {name: stuck}
  spec:
    replicas: 1
    selector:
      matchLabels: {app: stuck}
    template:
      metadata:
        labels: {app: stuck}
      spec:
        containers:
        - {name: main, image: 'stuck:1'}
- apiVersion: policy/v1
  kind: PodDisruptionBudget
  metadata: {name: sick}
  spec:
    selector:
      matchLabels: {app: sick}
    minAvailable: 1
- apiVersion: policy/v1
  kind: PodDisruptionBudget
  metadata: {name: ill}
  spec:
    selector:
      matchLabels: {app: ill}
    minAvailable: 1
    unhealthyPodEvictionPolicy: AlwaysAllow
- apiVersion: policy/v1
  kind: PodDisruptionBudget
  metadata: {name: stuck}
  spec:
    selector:
      matchLabels: {app: stuck}
    minAvailable: 1
- apiVersion: v1
  kind: Pod
  metadata:
    name: solo
    labels: {app: solo}
  spec:
    containers:
    - {name: main, image: 'solo:1'}
- apiVersion: policy/v1
  kind: PodDisruptionBudget
  metadata: {name: solo}
  spec:
    selector:
      matchLabels: {app: solo}
    maxUnavailable: 1
steps:
- {run: kubectl taint node node-b spare-}
- {run: kubectl drain node-a --force --timeout=3s}
