title: The pod that has waited longest gets the room
tags: [placement]
nodes:
- {name: a, cpu: 1}
objects:
- apiVersion: apps/v1
  kind: Deployment
  metadata: {name: web}
  spec:
    replicas: 1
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
      name: first
      labels: {app: first}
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
      name: second
      labels: {app: second}
    spec:
      containers:
      - name: main
        image: app:1
        resources:
          requests: {cpu: '1'}
- {run: kubectl delete pod web-#1-#any}
