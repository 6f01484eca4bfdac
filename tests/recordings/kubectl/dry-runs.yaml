title: Which verbs say that a run is dry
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
  - run: kubectl expose deploy web --port=80
  - run: kubectl set image deploy/web main=httpd
  - run: kubectl patch pod solo -p '{"metadata":{"labels":{"a":"b"}}}' --dry-run=client
  - run: kubectl patch pod solo -p '{"metadata":{"labels":{"a":"b"}}}' --dry-run=server
  - run: kubectl label pod solo a=b --dry-run=client
  - run: kubectl label pod solo a=b --dry-run=server
  - run: kubectl annotate pod solo a=b --dry-run=client
  - run: kubectl annotate pod solo a=b --dry-run=server
  - run: kubectl taint node node-1 a=b:NoSchedule --dry-run=client
  - run: kubectl taint node node-1 a=b:NoSchedule --dry-run=server
  - run: kubectl cordon node-1 --dry-run=client
  - run: kubectl cordon node-1 --dry-run=server
  - run: kubectl uncordon node-1 --dry-run=client
  - run: kubectl uncordon node-1 --dry-run=server
  - run: kubectl scale deploy web --replicas=2 --dry-run=client
  - run: kubectl scale deploy web --replicas=2 --dry-run=server
  - run: kubectl set image deploy/web main=redis --dry-run=client
  - run: kubectl set image deploy/web main=redis --dry-run=server
  - run: kubectl set env deploy/web A=1 --dry-run=client
  - run: kubectl set env deploy/web A=1 --dry-run=server
  - run: kubectl set resources deploy/web --limits=cpu=1 --dry-run=client
  - run: kubectl set resources deploy/web --limits=cpu=1 --dry-run=server
  - run: kubectl set serviceaccount deploy/web default --dry-run=client
  - run: kubectl set serviceaccount deploy/web default --dry-run=server
  - run: kubectl set selector service/web a=b --dry-run=client
  - run: kubectl set selector service/web a=b --dry-run=server
  - run: kubectl rollout undo deploy/web --dry-run=client
  - run: kubectl rollout undo deploy/web --dry-run=server
  - run: kubectl expose pod solo --port=80 --dry-run=client
  - run: kubectl expose pod solo --port=80 --dry-run=server
  - run: kubectl autoscale deploy web --max=2 --dry-run=client
  - run: kubectl autoscale deploy web --max=2 --dry-run=server
  - run: kubectl create -f api.yaml --dry-run=client
  - run: kubectl create -f api.yaml --dry-run=server
  - run: kubectl create namespace other --dry-run=client
  - run: kubectl create namespace other --dry-run=server
  - run: kubectl run x --image=nginx --dry-run=client
  - run: kubectl run x --image=nginx --dry-run=server
  - run: kubectl replace -f web.yaml --dry-run=client
  - run: kubectl replace -f web.yaml --dry-run=server
  - run: kubectl taint nodes --all -l a=b c=d:NoSchedule
