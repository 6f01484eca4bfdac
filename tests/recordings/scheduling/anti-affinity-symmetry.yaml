title: A running pod's anti-affinity keeps others away
tags: [placement]
nodes: [a, b]
objects:
- apiVersion: v1
  kind: Pod
  metadata:
    name: loner
    labels: {app: loner}
  spec:
    containers:
    - {name: main, image: 'app:1'}
    affinity:
      podAntiAffinity:
        requiredDuringSchedulingIgnoredDuringExecution:
        - labelSelector:
            matchLabels: {app: web}
          topologyKey: kubernetes.io/hostname
    nodeSelector: {kubernetes.io/hostname: a}
steps:
- apply:
    apiVersion: apps/v1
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
          - {name: main, image: 'app:1'}
- apply:
    apiVersion: v1
    kind: Pod
    metadata:
      name: pinned
      labels: {app: web}
    spec:
      containers:
      - {name: main, image: 'app:1'}
      nodeSelector: {kubernetes.io/hostname: a}
- {run: 'kubectl get pod pinned -o jsonpath=''{.status.conditions[0].message}'''}
