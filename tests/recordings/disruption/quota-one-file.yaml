title: A quota and its pods in one file
tags: [uncertain]
objects: []
steps:
- apply:
  - apiVersion: v1
    kind: ResourceQuota
    metadata: {name: q}
    spec:
      hard: {pods: '2'}
  - apiVersion: v1
    kind: Pod
    metadata:
      name: a
      labels: {app: a}
    spec:
      containers:
      - {name: main, image: 'a:1'}
  - apiVersion: v1
    kind: Pod
    metadata:
      name: b
      labels: {app: b}
    spec:
      containers:
      - {name: main, image: 'b:1'}
  - apiVersion: v1
    kind: Pod
    metadata:
      name: c
      labels: {app: c}
    spec:
      containers:
      - {name: main, image: 'c:1'}
