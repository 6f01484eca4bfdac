title: The emptier and better balanced node wins
tags: [placement]
nodes:
- {name: a, cpu: 2, memory: 8Gi}
- {name: b, cpu: 4, memory: 3Gi}
- {name: c, cpu: 3, memory: 5Gi}
steps:
- apply:
    apiVersion: v1
    kind: Pod
    metadata:
      name: p0
      labels: {app: p0}
    spec:
      containers:
      - name: main
        image: app:1
        resources:
          requests: {cpu: '1', memory: 100Mi}
- apply:
    apiVersion: v1
    kind: Pod
    metadata:
      name: p1
      labels: {app: p1}
    spec:
      containers:
      - name: main
        image: app:1
        resources:
          requests: {cpu: 100m, memory: 2Gi}
- apply:
    apiVersion: v1
    kind: Pod
    metadata:
      name: p2
      labels: {app: p2}
    spec:
      containers:
      - {name: main, image: 'app:1'}
- apply:
    apiVersion: v1
    kind: Pod
    metadata:
      name: p3
      labels: {app: p3}
    spec:
      containers:
      - name: main
        image: app:1
        resources:
          requests: {cpu: 700m, memory: 1Gi}
- apply:
    apiVersion: v1
    kind: Pod
    metadata:
      name: p4
      labels: {app: p4}
    spec:
      containers:
      - name: main
        image: app:1
        resources:
          requests: {cpu: 500m}
- apply:
    apiVersion: v1
    kind: Pod
    metadata:
      name: p5
      labels: {app: p5}
    spec:
      containers:
      - name: main
        image: app:1
        resources:
          requests: {memory: 1Gi}
- apply:
    apiVersion: v1
    kind: Pod
    metadata:
      name: p6
      labels: {app: p6}
    spec:
      containers:
      - {name: main, image: 'app:1'}
- apply:
    apiVersion: apps/v1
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
          - name: main
            image: app:1
            resources:
              requests: {cpu: 200m, memory: 300Mi}
