title: Pods wait for room, and take it when it appears
tags: [placement]
nodes:
- {name: a, cpu: 2}
- {name: b, cpu: 1}
objects:
- apiVersion: v1
  kind: Pod
  metadata:
    name: big
    labels: {app: big}
  spec:
    containers:
    - name: main
      image: app:1
      resources:
        requests: {cpu: '1'}
    nodeSelector: {kubernetes.io/hostname: a}
steps:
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
              requests: {cpu: 900m}
- {run: kubectl delete pod big}
- apply:
    apiVersion: v1
    kind: Pod
    metadata:
      name: huge
      labels: {app: huge}
    spec:
      containers:
      - name: main
        image: app:1
        resources:
          requests: {cpu: '3'}
- {run: 'kubectl get pod huge -o jsonpath=''{.status.conditions[0].message}'''}
- apply:
    apiVersion: v1
    kind: Pod
    metadata:
      name: late
      labels: {app: late}
    spec:
      containers:
      - name: main
        image: app:1
        resources:
          requests: {cpu: '1'}
- {run: 'kubectl get pod late -o jsonpath=''{.status.conditions[0].message}'''}
