title: What a lost node and its pod look like
objects:
  - {apiVersion: v1, kind: Pod, metadata: {name: web}, spec: {containers: [{name: c, image: nginx}]}}
steps:
  - node-down: node-1
  - wait: 80s
  - run: kubectl get nodes
  - run: kubectl get pods
  - run: kubectl describe pod web
  - run: kubectl describe node node-1
  - run: kubectl delete pod web --wait=false
  - run: kubectl get pods
  - run: kubectl get pod web -o jsonpath={.metadata.deletionGracePeriodSeconds}
