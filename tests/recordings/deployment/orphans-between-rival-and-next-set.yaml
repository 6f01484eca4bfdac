tags: [uncertain]
steps:
  - apply: {apiVersion: apps/v1, kind: ReplicaSet, metadata: {name: blue}, spec: {replicas: 1, selector: {matchLabels: {app: web}}, template: {metadata: {labels: {app: web}}, spec: {containers: [{name: main, image: 'app:1'}]}}}}
  - run: kubectl create deployment web --image=app:2 --replicas=2
  - run: kubectl delete rs/web-#1 --cascade=orphan
