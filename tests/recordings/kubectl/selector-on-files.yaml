title: A selector beside -f sees the labels of the file or of the stored object, by verb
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
  - run: kubectl label -f solo.yaml -f web.yaml app=other --overwrite
  - run: kubectl get -f solo.yaml -l app=other -o name
  - run: kubectl get -f solo.yaml -l app=solo -o name
  - run: kubectl get -f solo.yaml -f api.yaml -l app=other -o name
  - run: kubectl describe -f solo.yaml -l app=other --show-events=false
  - run: kubectl label -f solo.yaml -l app=other seen=stored
  - run: kubectl label -f solo.yaml -l app=solo seen=file --overwrite
  - run: kubectl annotate -f solo.yaml -l app=other seen=stored
  - run: kubectl set image -f web.yaml -l app=other main=httpd
  - run: kubectl set env -f web.yaml -l app=other A=1
  - run: kubectl set resources -f web.yaml -l app=other --limits=cpu=1
  - run: kubectl rollout restart -f web.yaml -l app=other
  - run: kubectl rollout status -f web.yaml -l app=other
  - run: kubectl rollout history -f web.yaml -l app=other
  - run: kubectl rollout undo -f web.yaml -l app=other
  - run: kubectl rollout pause -f web.yaml -l app=other
  - run: kubectl rollout resume -f web.yaml -l app=other
  - run: kubectl scale -f web.yaml -l app=other --replicas=2
  - run: kubectl scale -f web.yaml -l app=web --replicas=3
  - run: kubectl wait -f solo.yaml -l app=other --for=condition=Ready
  - run: kubectl wait -f solo.yaml -l app=solo --for=condition=Ready
  - run: kubectl scale -f api.yaml --replicas=2 --dry-run=client
  - run: kubectl scale -f api.yaml -f web.yaml --replicas=4
  - run: kubectl scale -f web.yaml -f api.yaml --replicas=5
  - run: kubectl delete -f solo.yaml -l app=other
  - run: kubectl delete -f solo.yaml -l app=solo --field-selector metadata.name=nobody
