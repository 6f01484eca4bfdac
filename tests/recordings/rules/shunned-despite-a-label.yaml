title: A pod that another's anti-affinity kept away is retried when a node opens, but not for a new label
nodes: [a, b]
steps:
  - run: kubectl cordon b
  - apply: {apiVersion: v1, kind: Pod, metadata: {name: loner}, spec: {affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: kubernetes.io/hostname, labelSelector: {matchLabels: {app: web}}}]}}, containers: [{name: main, image: 'app:1'}]}}
  - run: kubectl run web --image=app:1 --labels=app=web
  - run: kubectl delete pod loner
  - run: kubectl label node a disk=ssd
  - wait: 15s
  - run: kubectl uncordon b
  - wait: 15s
