title: A LimitRange fills in requests and limits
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
  kind: LimitRange
  metadata: {name: lr}
  spec:
    limits:
    - type: Container
      default: {cpu: 500m, memory: 512Mi}
      defaultRequest: {cpu: 200m, memory: 256Mi}
- apiVersion: v1
  kind: ResourceQuota
  metadata: {name: q}
  spec:
    hard: {requests.cpu: '1'}
steps:
- {run: 'kubectl run a --image=x:1'}
- {run: 'kubectl get pod a -o jsonpath={.spec.containers[0].resources}{.metadata.annotations}{.status.qosClass}'}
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
          requests: {cpu: 700m}
- apply:
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web}
    spec:
      replicas: 5
      selector:
        matchLabels: {app: web}
      template:
        metadata:
          labels: {app: web}
        spec:
          containers:
          - {name: main, image: 'web:1'}
- apply:
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: big}
    spec:
      replicas: 1
      selector:
        matchLabels: {app: big}
      template:
        metadata:
          labels: {app: big}
        spec:
          containers:
          - name: main
            image: big:1
            resources:
              requests: {cpu: 700m}
- {run: kubectl describe limitrange lr}
- {run: kubectl get limits}
- {run: kubectl get quota}
