title: One pod per host port and node
tags: [placement]
nodes: [a, b]
steps:
- apply:
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web}
    spec:
      replicas: 3
      selector:
        matchLabels: {app: web}
      template:
        metadata:
          labels: {app: web}
        spec:
          containers:
          - name: main
            image: app:1
            ports:
            - {containerPort: 80, hostPort: 80}
- apply:
    apiVersion: v1
    kind: Pod
    metadata:
      name: udp
      labels: {app: udp}
    spec:
      containers:
      - name: main
        image: app:1
        ports:
        - {containerPort: 80, hostPort: 80, protocol: UDP}
      nodeSelector: {kubernetes.io/hostname: a}
- apply:
    apiVersion: v1
    kind: Pod
    metadata:
      name: net
      labels: {app: net}
    spec:
      containers:
      - name: main
        image: app:1
        ports:
        - {containerPort: 80}
      hostNetwork: true
      nodeSelector: {kubernetes.io/hostname: b}
- {run: 'kubectl get pod net -o jsonpath=''{.status.conditions[0].message}'''}
- {run: kubectl delete deploy web}
