title: A forced replace of an object that does not go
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
objects: [held.yaml]
steps:
  - run: kubectl replace --force -f held.yaml --timeout=2s
  - run: kubectl replace --force -f held.yaml --timeout=2s --wait
  - run: kubectl replace --force -f held.yaml --timeout=2s --grace-period=0
