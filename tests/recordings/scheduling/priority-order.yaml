title: The waiting pod of highest priority goes first
tags: [placement]
nodes:
- {name: a, cpu: 1}
objects:
- apiVersion: scheduling.k8s.io/v1
  kind: PriorityClass
  metadata: {name: high}
  value: 100
  preemptionPolicy: Never
- apiVersion: v1
  kind: Pod
  metadata:
    name: holder
    labels: {app: holder}
  spec:
    containers:
    - name: main
      image: app:1
      resources:
        requests: {cpu: '1'}
steps:
- apply:
    apiVersion: v1
    kind: Pod
    metadata:
      name: low
      labels: {app: low}
    spec:
      containers:
      - name: main
        image: app:1
        resources:
          requests: {cpu: '1'}
- apply:
    apiVersion: v1
    kind: Pod
    metadata:
      name: high
      labels: {app: high}
    spec:
      containers:
      - name: main
        image: app:1
        resources:
          requests: {cpu: '1'}
      priorityClassName: high
- {wait: 3s}
- {run: kubectl delete pod holder}
