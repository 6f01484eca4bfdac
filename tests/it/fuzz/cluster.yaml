nodes: [{name: a, cpu: 4, memory: 8Gi, labels: {zone: x}}, b]
files:
  env.txt: "A=1\n# note\nB=two\n"
  pod.yaml: "{apiVersion: v1, kind: Pod, metadata: {name: filed}, spec: {containers: [{name: c, image: i}]}}"
objects:
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web, labels: {app: web}}
    spec:
      replicas: 2
      selector: {matchLabels: {app: web}}
      template:
        metadata: {labels: {app: web}}
        spec: {containers: [{name: c, image: nginx, ports: [{containerPort: 80}], resources: {requests: {cpu: 100m}}}]}
steps:
