title: A LimitRange bounds containers and pods
objects:
- apiVersion: v1
  kind: LimitRange
  metadata: {name: lr}
  spec:
    limits:
    - type: Container
      min: {cpu: 200m}
      max: {cpu: 800m}
      maxLimitRequestRatio: {cpu: '2'}
    - type: Pod
      max: {memory: 1Gi}
      min: {memory: 10Mi}
steps:
- {run: 'kubectl run a --image=x:1'}
- apply:
    apiVersion: v1
    kind: Pod
    metadata:
      name: b
      labels: {app: b}
    spec:
      containers:
      - name: main
        image: b:1
        resources:
          requests: {cpu: 100m}
          limits: {cpu: 1500m, memory: 2Gi}
- apply:
    apiVersion: v1
    kind: Pod
    metadata:
      name: c
      labels: {app: c}
    spec:
      containers:
      - name: main
        image: c:1
        resources:
          requests: {cpu: 400m}
          limits: {cpu: 800m, memory: 1Gi}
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
          - name: main
            image: web:1
            resources:
              limits: {cpu: '1', memory: 1Gi}
- {run: kubectl describe limits}
- {run: kubectl delete limits lr}
