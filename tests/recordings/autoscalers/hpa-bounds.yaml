title: An autoscaler holds its bounds without any metrics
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
  - run: kubectl autoscale deployment web --min=2 --max=4 --cpu-percent=50
  - wait: 17s
  - run: kubectl get hpa
  - run: kubectl describe hpa web
  - run: kubectl scale deployment web --replicas=6
  - wait: 17s
  - run: kubectl scale deployment web --replicas=0
  - wait: 17s
  - run: kubectl get hpa
  - run: kubectl get hpa web -o jsonpath='{.spec}'
  - run: kubectl scale deployment web --replicas=3
  - run: kubectl patch hpa web -p '{"spec":{"minReplicas":4}}'
  - wait: 17s
