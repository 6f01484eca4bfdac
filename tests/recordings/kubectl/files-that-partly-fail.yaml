title: apply, create, replace and delete with files that are partly wrong
files:
  mixed.yaml: |
    {apiVersion: v1, kind: Pod, metadata: {name: first, labels: {keep: "yes"}}, spec: {containers: [{name: main, image: nginx}]}}
  bundle.yaml: |
    apiVersion: v1
    kind: Pod
    metadata: {name: one, labels: {keep: "yes"}}
    spec: {containers: [{name: main, image: nginx}]}
    ---
    apiVersion: v1
    kind: Gadget
    metadata: {name: two}
    ---
    apiVersion: v1
    kind: Pod
    metadata: {name: three, labels: {size: 3}}
    spec: {containers: [{name: main, image: nginx}]}
    ---
    apiVersion: v1
    kind: pod
    metadata: {name: four}
    spec: {containers: [{name: main, image: nginx}]}
    ---
    apiVersion: v1
    kind: Pod
    metadata: {name: five}
    spec: {containers: [{name: main, image: nginx, colour: red}]}
    ---
    apiVersion: v1
    kind: Pod
    metadata: {name: six, creationTimestamp: null}
    spec: {containers: [{name: main, image: nginx}]}
  untyped.yaml: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: before}
    ---
    kind: Pod
    metadata: {name: untyped}
    ---
    apiVersion: v1
    kind: Pod
    metadata: {name: after}
    spec: {containers: [{name: main, image: nginx}]}
  list.yaml: |
    apiVersion: v1
    kind: PodList
    items:
      - {metadata: {name: listed, namespace: default}, spec: {containers: [{name: main, image: nginx}]}}
  renamed.yaml: |
    apiVersion: v1
    kind: Pod
    metadata: {name: listed}
    spec: {containers: [{name: other, image: nginx}]}
  broken.yaml: |
    apiVersion: v1
    kind: Pod
    metadata: {name: listed}
    spec: {containers: [{name: Other, image: nginx}]}
  set.yaml: |
    apiVersion: apps/v1
    kind: ReplicaSet
    metadata: {name: set}
    spec:
      replicas: 2
      selector: {matchLabels: {app: a}}
      template: {metadata: {labels: {app: a}}, spec: {containers: [{name: main, image: nginx}]}}
  reselected.yaml: |
    apiVersion: apps/v1
    kind: ReplicaSet
    metadata: {name: set}
    spec:
      selector: {matchLabels: {app: b}}
      template: {metadata: {labels: {app: b}}, spec: {containers: [{name: main, image: nginx}]}}
  empty.yaml: "# nothing\n"
  grow.yaml: "spec:\n  replicas: 3\n"
steps:
  - run: kubectl apply -f bundle.yaml -l keep=yes
  - run: kubectl apply -f bundle.yaml
  - run: kubectl apply -f bundle.yaml --validate=warn
  - run: kubectl create -f bundle.yaml
  - run: kubectl delete -f bundle.yaml
  - run: kubectl apply -f untyped.yaml -f mixed.yaml
  - run: kubectl apply -f empty.yaml
  - run: kubectl create -f empty.yaml
  - run: kubectl delete -f empty.yaml
  - run: kubectl apply -f list.yaml -n kube-system
  - run: kubectl apply -f list.yaml --dry-run=server
  - run: kubectl replace -f list.yaml
  - run: kubectl create -f list.yaml --save-config
  - run: kubectl apply -f list.yaml
  - run: kubectl apply -f broken.yaml --force --timeout=20s
  - run: kubectl apply -f renamed.yaml --force --timeout=20s
  - run: kubectl replace -f list.yaml --force
  - run: kubectl replace -f list.yaml --timeout=5s
  - run: kubectl apply -f renamed.yaml --force
  - run: kubectl apply -f set.yaml -o name
  - run: kubectl patch -f set.yaml --patch-file grow.yaml
  - run: kubectl apply -f set.yaml --dry-run=client
  - run: kubectl scale -f set.yaml --replicas=4
  - run: kubectl label -f set.yaml --local a=b -o jsonpath={.metadata.labels}
  - run: kubectl set image -f set.yaml --local main=other -o yaml
  - run: kubectl apply -f reselected.yaml
  - run: kubectl apply -f reselected.yaml --force
  - run: kubectl delete -f set.yaml,mixed.yaml --cascade=foreground
  - run: kubectl delete -f set.yaml
