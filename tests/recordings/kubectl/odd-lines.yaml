title: Blank selectors, empty patches, and overrides of the type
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
objects: [solo.yaml]
steps:
  - run: kubectl delete pods -l ' '
  - run: kubectl delete pods --field-selector ' '
  - run: kubectl get pod solo -l ' ' -o name
  - run: kubectl patch pod solo -p null
  - run: kubectl patch pod solo -p null --type=merge
  - run: kubectl set image pod/solo main=redis --local
  - run: kubectl annotate pod solo --local a=b
  - run: kubectl annotate --local a=b
  - run: kubectl create cm b --from-file==solo.yaml
  - run: kubectl run x --image=nginx --save-config --dry-run=client -o jsonpath={.metadata.annotations}
  - run: kubectl run x --image=nginx --env=A= --dry-run=client -o jsonpath={..env}
  - run: kubectl expose pod solo --port=80 --save-config --dry-run=client -o jsonpath={.metadata.annotations}
  - run: kubectl autoscale -f web.yaml --max=2 --save-config --dry-run=client -o jsonpath={.metadata.annotations}
  - run: kubectl run a --image=nginx --overrides='{"apiVersion":"apps/v1"}'
  - run: kubectl run b --image=nginx --overrides='{"apiVersion":"extensions/v1beta1"}'
  - run: kubectl run c --image=nginx --overrides='{"apiVersion":"v1","kind":"Deployment"}'
  - run: kubectl run d --image=nginx --overrides='{"apiVersion":"v1","kind":"Pod"}'
  - run: kubectl expose pod solo --port=80 --overrides='{"apiVersion":"apps/v1"}'
