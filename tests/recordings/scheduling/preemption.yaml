title: A pod of higher priority takes the room of the least important
tags: [placement]
nodes:
- {name: a, cpu: 2}
- {name: b, cpu: 1}
objects:
- apiVersion: scheduling.k8s.io/v1
  kind: PriorityClass
  metadata: {name: mid}
  value: 10
- apiVersion: scheduling.k8s.io/v1
  kind: PriorityClass
  metadata: {name: high}
  value: 100
- apiVersion: scheduling.k8s.io/v1
  kind: PriorityClass
  metadata: {name: polite}
  value: 1000
  preemptionPolicy: Never
- apiVersion: v1
  kind: Pod
  metadata:
    name: kept
    labels: {app: kept}
  spec:
    containers:
    - name: main
      image: app:1
      resources:
        requests: {cpu: '1'}
    priorityClassName: mid
    nodeSelector: {kubernetes.io/hostname: b}
- apiVersion: apps/v1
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
          image: app:1
          resources:
            requests: {cpu: '1'}
steps:
- apply:
    apiVersion: v1
    kind: Pod
    metadata:
      name: polite
      labels: {app: polite}
    spec:
      containers:
      - name: main
        image: app:1
        resources:
          requests: {cpu: '1'}
      priorityClassName: polite
      nodeSelector: {kubernetes.io/hostname: b}
- {run: 'kubectl get pod polite -o jsonpath=''{.status.conditions[0].message}'''}
- apply:
    apiVersion: v1
    kind: Pod
    metadata:
      name: urgent
      labels: {app: urgent}
    spec:
      containers:
      - name: main
        image: app:1
        resources:
          requests: {cpu: '1'}
      priorityClassName: high
- apply:
    apiVersion: v1
    kind: Pod
    metadata:
      name: wide
      labels: {app: wide}
    spec:
      containers:
      - name: main
        image: app:1
        resources:
          requests: {cpu: '2'}
      priorityClassName: high
- {run: 'kubectl get pod wide -o jsonpath=''{.status.conditions[0].message}'''}
- {run: kubectl delete pod urgent}
