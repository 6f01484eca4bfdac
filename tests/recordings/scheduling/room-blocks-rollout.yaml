title: A full node stalls a rollout until a pod may be unavailable
tags: [placement]
nodes:
- {name: a, cpu: 2}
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
        - name: main
          image: app:1
          resources:
            requests: {cpu: '1'}
steps:
- {run: 'kubectl set image deploy/web main=app:2'}
- {run: 'kubectl patch deploy web -p ''{"spec":{"strategy":{"rollingUpdate":{"maxUnavailable":1}}}}'''}
