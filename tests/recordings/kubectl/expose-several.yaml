title: What expose finds out about its first object holds for the rest
files:
  one.yaml: |
    apiVersion: v1
    kind: Pod
    metadata: {name: one, labels: {app: one}}
    spec: {containers: [{name: main, image: nginx, ports: [{containerPort: 80}]}]}
  two.yaml: |
    apiVersion: v1
    kind: Pod
    metadata: {name: two, labels: {app: two}}
    spec: {containers: [{name: main, image: nginx, ports: [{containerPort: 81}]}]}
  held.yaml: |
    apiVersion: v1
    kind: Pod
    metadata: {name: held, labels: {app: held}, finalizers: [example.com/hold]}
    spec: {containers: [{name: main, image: nginx}]}
objects: [one.yaml, two.yaml]
steps:
  - run: kubectl expose pod one two
  - run: kubectl get svc one two -o custom-columns=NAME:.metadata.name,LABEL:.metadata.labels.app,SELECTOR:.spec.selector.app,PORT:.spec.ports[*].port
