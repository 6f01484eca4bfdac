title: Most verbs let a name or a selector narrow --all
files:
  web.yaml: |
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web, labels: {app: web}}
    spec:
      selector: {matchLabels: {app: web}}
      template:
        metadata: {labels: {app: web}}
        spec: {containers: [{name: main, image: nginx}]}
  api.yaml: |
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: api, labels: {app: api}}
    spec:
      selector: {matchLabels: {app: api}}
      template:
        metadata: {labels: {app: api}}
        spec: {containers: [{name: main, image: nginx}]}
  solo.yaml: |
    apiVersion: v1
    kind: Pod
    metadata: {name: solo, labels: {app: solo}}
    spec: {containers: [{name: main, image: nginx}]}
objects: [web.yaml, api.yaml, solo.yaml]
steps:
  - run: kubectl label pod solo --all tier=a
  - run: kubectl label pod/solo --all zone=a
  - run: kubectl annotate pod solo --all note=a
  - run: kubectl label -f solo.yaml --all size=a
  - run: kubectl scale deploy web --all --replicas=2
  - run: kubectl scale deploy --all -l app=api --replicas=3
  - run: kubectl set image deploy/web --all main=httpd
  - run: kubectl set env deploy --all -l app=api A=1
  - run: kubectl set resources deploy --all -l app=api --limits=cpu=1
  - run: kubectl set serviceaccount deploy web --all default
  - run: kubectl wait pod solo --all --for=condition=Ready
  - run: kubectl wait pod --all -l app=solo --for=condition=Ready
  - run: kubectl label pod --all -l app=solo x=y
  - run: kubectl set image deploy --all -l app=web main=redis
  - run: kubectl delete pod solo --all
  - run: kubectl delete pod --all -l app=solo
  - run: kubectl delete pod --all --field-selector metadata.name=solo
  - run: kubectl delete pod/solo --all
  - run: kubectl delete -f solo.yaml --all
