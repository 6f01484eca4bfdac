title: A Deployment undoes what an autoscaler does to its ReplicaSet
objects:
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web}
    spec:
      replicas: 2
      selector: {matchLabels: {app: web}}
      template:
        metadata: {labels: {app: web}}
        spec:
          containers: [{name: main, image: "web:1", resources: {requests: {cpu: 100m}}}]
steps:
  - run: kubectl autoscale rs web-#1 --min=3 --max=4 --name=set
  - wait: 20s
  - run: kubectl get hpa
