title: Init containers, sidecars, pod counts and devices
tags: [placement]
nodes:
- {name: a, cpu: 2, memory: 1Gi, pods: 3}
steps:
- apply:
    apiVersion: v1
    kind: Pod
    metadata:
      name: init
      labels: {app: init}
    spec:
      containers:
      - name: main
        image: app:1
        resources:
          requests: {cpu: 100m}
      initContainers:
      - name: i
        image: i
        resources:
          requests: {cpu: 1500m}
- apply:
    apiVersion: v1
    kind: Pod
    metadata:
      name: side
      labels: {app: side}
    spec:
      containers:
      - name: main
        image: app:1
        resources:
          requests: {cpu: 300m}
      initContainers:
      - name: i
        image: i
        restartPolicy: Always
        resources:
          requests: {cpu: 300m}
- apply:
    apiVersion: v1
    kind: Pod
    metadata:
      name: gpu
      labels: {app: gpu}
    spec:
      containers:
      - name: main
        image: app:1
        resources:
          limits: {example.com/gpu: 1}
- {run: 'kubectl get pod gpu -o jsonpath=''{.status.conditions[0].message}'''}
- apply:
    apiVersion: v1
    kind: Pod
    metadata:
      name: limit
      labels: {app: limit}
    spec:
      containers:
      - name: main
        image: app:1
        resources:
          limits: {memory: 2Gi}
- apply:
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web}
    spec:
      replicas: 3
      selector:
        matchLabels: {app: web}
      template:
        metadata:
          labels: {app: web}
        spec:
          containers:
          - {name: main, image: 'app:1'}
