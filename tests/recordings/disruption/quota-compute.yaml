title: Quotas on requests and limits
objects:
- apiVersion: v1
  kind: Pod
  metadata:
    name: old
    labels: {app: old}
  spec:
    containers:
    - {name: main, image: 'old:1'}
- apiVersion: v1
  kind: ResourceQuota
  metadata: {name: q}
  spec:
    hard: {requests.cpu: '1', requests.memory: 1Gi, limits.cpu: '2', limits.memory: 2Gi}
steps:
- {run: 'kubectl run bare --image=x:1'}
- apply:
    apiVersion: v1
    kind: Pod
    metadata:
      name: half
      labels: {app: half}
    spec:
      containers:
      - name: main
        image: half:1
        resources:
          requests: {cpu: 100m, memory: 100Mi}
- apply:
    apiVersion: v1
    kind: Pod
    metadata:
      name: a
      labels: {app: a}
    spec:
      containers:
      - name: main
        image: a:1
        resources:
          requests: {cpu: 400m, memory: 600Mi}
          limits: {cpu: 800m, memory: 800Mi}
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
          requests: {cpu: 700m, memory: 700Mi}
          limits: {cpu: 800m, memory: 1Gi}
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
            image: web:1
            resources:
              limits: {cpu: 250m, memory: 100M}
- {run: kubectl get quota}
- {run: kubectl describe quota}
- {run: 'kubectl get quota q -o jsonpath={.status}'}
