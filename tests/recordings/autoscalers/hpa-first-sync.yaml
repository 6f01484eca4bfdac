title: An autoscaler first acts 15 seconds after it is created
tags: [uncertain]
objects:
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web}
    spec:
      replicas: 1
      selector: {matchLabels: {app: web}}
      template:
        metadata: {labels: {app: web}}
        spec:
          containers: [{name: main, image: "web:1", resources: {requests: {cpu: 100m}}}]
steps:
  - run: kubectl autoscale deployment web --min=3 --max=4 --cpu=50%
  - wait: 5s
  - wait: 12s
  - run: kubectl get hpa web -o jsonpath='{.status.desiredReplicas}'
  - run: kubectl scale deployment web --replicas=6
  - wait: 31s
  - run: kubectl get hpa
  - run: kubectl scale deployment web --replicas=0
  - wait: 31s
  - run: kubectl get hpa
  - run: kubectl get hpa web -o jsonpath='{.status.conditions[*].reason}'
