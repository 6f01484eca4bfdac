title: Values that kubectl checks although the flag changes nothing here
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
objects: [web.yaml, solo.yaml]
steps:
  - run: kubectl get pods solo -o name --request-timeout=soon
  - run: kubectl get pods solo -o name --request-timeout=30
  - run: kubectl delete pod solo --request-timeout=1x
  - run: kubectl run a --image=nginx --pod-running-timeout=0
  - run: kubectl run b --image=nginx --cascade=maybe
  - run: kubectl run c --image=nginx --port=0 --expose
  - run: kubectl run d --image=nginx --port=70000
  - run: kubectl run e --image=nginx --annotations=a
  - run: kubectl delete pod solo --now --grace-period=-2
  - run: kubectl wait pod solo --for=Condition=Ready
  - run: kubectl wait pod solo --for=JSONPATH={.status.phase}=Running
  - run: kubectl wait pod solo --for=condition=ready=TRUE
  - run: kubectl set env deploy/web A=1 B=2
  - run: kubectl set env deploy/web -e A-
  - run: kubectl set env deploy/web --list --overwrite=false B=3
  - run: kubectl create configmap settings --from-literal=level=3
  - run: kubectl set env deploy --from=configmap/settings -l app=web
  - run: kubectl set env -f web.yaml --from=configmap/settings
  - run: kubectl set env deploy/web --from=configmap/settings --keys=missing
  - run: kubectl label pod solo --local a=b
  - run: kubectl label --local a=b
  - run: kubectl get pods --field-selector=metadata.name=a=b
  - run: kubectl get pods -o name --field-selector=spec.host=
  - run: kubectl get pods -o name --field-selector=metadata.name==solo
  - run: kubectl get pods -o name --field-selector='metadata.name!=a\,b,metadata.name=solo'
  - run: kubectl get pods -o name --field-selector='metadata.name=a\b'
  - run: kubectl get rs -o name --field-selector=status.replicas=1
  - run: kubectl get nodes -o name --field-selector=metadata.namespace=a
  - run: kubectl get pod solo pod -o name
  - run: kubectl get po,po solo -o name
  - run: kubectl get pods, solo -o name
  - run: kubectl get pods solo,a -o name
  - run: kubectl get pods,all solo -o name
  - run: kubectl get all/solo
  - run: kubectl scale deploy web web --replicas=2 --current-replicas=1
  - run: kubectl create deployment x --image=
