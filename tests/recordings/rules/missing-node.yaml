title: A pod bound to a node that does not exist is collected
nodes: [node-1]
steps:
- apply:
    apiVersion: v1
    kind: Pod
    metadata:
      name: lost
      labels: {app: web}
    spec:
      containers:
      - {name: main, image: 'app:1'}
      nodeName: nowhere
- apply:
    apiVersion: v1
    kind: Pod
    metadata:
      name: other
      labels: {app: web}
    spec:
      containers:
      - {name: main, image: 'app:1'}
      schedulerName: another
- {wait: 85s}
