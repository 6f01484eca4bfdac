title: A NoExecute taint evicts at once, later or never, by toleration
nodes: [node-1]
tags: [placement]
steps:
- apply:
    apiVersion: v1
    kind: Pod
    metadata:
      name: plain
      labels: {app: web}
    spec:
      containers:
      - {name: main, image: 'app:1'}
- apply:
    apiVersion: v1
    kind: Pod
    metadata:
      name: brief
      labels: {app: web}
    spec:
      containers:
      - {name: main, image: 'app:1'}
      tolerations:
      - {key: repair, operator: Exists, effect: NoExecute, tolerationSeconds: 20}
- apply:
    apiVersion: v1
    kind: Pod
    metadata:
      name: lasting
      labels: {app: web}
    spec:
      containers:
      - {name: main, image: 'app:1'}
      tolerations:
      - {operator: Exists}
- apply:
    apiVersion: apps/v1
    kind: ReplicaSet
    metadata: {name: set}
    spec:
      replicas: 1
      selector:
        matchLabels: {app: set}
      template:
        metadata:
          labels: {app: set}
        spec:
          containers:
          - {name: main, image: 'app:1'}
- {run: 'kubectl taint node node-1 repair=yes:NoExecute'}
- {wait: 22s}
- {run: kubectl taint node node-1 repair-}
