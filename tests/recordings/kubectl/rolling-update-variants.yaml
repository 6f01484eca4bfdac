title: rolling-update to a new name, from a file, and when it is refused (recorded with kubectl 1.17)
files:
  next.yaml: |
    apiVersion: v1
    kind: ReplicationController
    metadata: {name: third}
    spec:
      replicas: 1
      selector: {app: web, deployment: three}
      template: {metadata: {labels: {app: web, deployment: three}}, spec: {containers: [{name: main, image: "web:3"}]}}
objects:
  - apiVersion: v1
    kind: ReplicationController
    metadata: {name: first}
    spec:
      replicas: 2
      template: {metadata: {labels: {app: web}}, spec: {containers: [{name: main, image: "web:1"}]}}
steps:
  - run: kubectl rolling-update first
  - run: kubectl rolling-update none --image=web:2
  - run: kubectl rolling-update first --image=web:1
  - run: kubectl rolling-update first --image=web:2 --container=side
  - run: kubectl rolling-update first -f next.yaml
  - run: kubectl rolling-update first --rollback
  - run: kubectl rolling-update first second --image=web:2 --update-period=1s --poll-interval=1s
  - run: kubectl rolling-update second -f next.yaml --update-period=1s --poll-interval=1s
  - run: kubectl scale rc third --replicas=0
  - run: kubectl rolling-update third --image=web:4
