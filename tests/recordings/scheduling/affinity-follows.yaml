title: A pod waits for the pod that it must be near
tags: [placement]
nodes:
- name: a
  labels: {topology.kubernetes.io/zone: x}
- name: b
  labels: {topology.kubernetes.io/zone: y}
- {name: c}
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
          affinity:
            podAffinity:
              requiredDuringSchedulingIgnoredDuringExecution:
              - labelSelector:
                  matchLabels: {app: db}
                topologyKey: topology.kubernetes.io/zone
- apply:
    apiVersion: v1
    kind: Pod
    metadata:
      name: db
      labels: {app: db}
    spec:
      containers:
      - {name: main, image: 'app:1'}
      nodeSelector: {kubernetes.io/hostname: b}
- apply:
    apiVersion: v1
    kind: Pod
    metadata:
      name: lost
      labels: {app: lost}
    spec:
      containers:
      - {name: main, image: 'app:1'}
      affinity:
        podAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
          - labelSelector:
              matchLabels: {app: none}
            topologyKey: kubernetes.io/hostname
- {run: 'kubectl get pod lost -o jsonpath=''{.status.conditions[0].message}'''}
- {run: kubectl delete pod db}
