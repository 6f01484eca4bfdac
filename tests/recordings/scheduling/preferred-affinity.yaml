title: Preferences draw and repel
tags: [placement]
nodes: [a, b]
objects:
- apiVersion: v1
  kind: Pod
  metadata:
    name: db
    labels: {app: db}
  spec:
    containers:
    - {name: main, image: 'app:1'}
    nodeSelector: {kubernetes.io/hostname: a}
steps:
- apply:
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: near}
    spec:
      replicas: 3
      selector:
        matchLabels: {app: near}
      template:
        metadata:
          labels: {app: near}
        spec:
          containers:
          - {name: main, image: 'app:1'}
          affinity:
            podAffinity:
              preferredDuringSchedulingIgnoredDuringExecution:
              - weight: 100
                podAffinityTerm:
                  labelSelector:
                    matchLabels: {app: db}
                  topologyKey: kubernetes.io/hostname
- apply:
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: far}
    spec:
      replicas: 3
      selector:
        matchLabels: {app: far}
      template:
        metadata:
          labels: {app: far}
        spec:
          containers:
          - {name: main, image: 'app:1'}
          affinity:
            podAntiAffinity:
              preferredDuringSchedulingIgnoredDuringExecution:
              - weight: 10
                podAffinityTerm:
                  labelSelector:
                    matchLabels: {app: db}
                  topologyKey: kubernetes.io/hostname
- apply:
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: apart}
    spec:
      replicas: 4
      selector:
        matchLabels: {app: apart}
      template:
        metadata:
          labels: {app: apart}
        spec:
          containers:
          - {name: main, image: 'app:1'}
          affinity:
            podAntiAffinity:
              preferredDuringSchedulingIgnoredDuringExecution:
              - weight: 100
                podAffinityTerm:
                  labelSelector:
                    matchLabels: {app: apart}
                  topologyKey: kubernetes.io/hostname
