title: matchLabelKeys lets a rollout pass its own anti-affinity
tags: [placement]
nodes: [a, b]
objects:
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
        - {name: main, image: 'app:1'}
        affinity:
          podAntiAffinity:
            requiredDuringSchedulingIgnoredDuringExecution:
            - labelSelector:
                matchLabels: {app: web}
              topologyKey: kubernetes.io/hostname
              matchLabelKeys: [pod-template-hash]
steps:
- {run: 'kubectl set image deploy/web main=app:2'}
- {run: kubectl scale deploy web --replicas=3}
- apply:
    apiVersion: v1
    kind: Pod
    metadata:
      name: other
      labels: {app: x, t: '1'}
    spec:
      containers:
      - {name: main, image: 'app:1'}
      affinity:
        podAntiAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
          - labelSelector:
              matchLabels: {app: web}
            topologyKey: kubernetes.io/hostname
            mismatchLabelKeys: [t]
- {run: 'kubectl get pod other -o jsonpath=''{.spec.affinity}'''}
