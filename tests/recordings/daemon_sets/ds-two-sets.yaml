title: Two DaemonSets with one selector keep their own pods
objects:
  - apiVersion: apps/v1
    kind: DaemonSet
    metadata: {name: agent}
    spec:
      selector: {matchLabels: {app: agent}}
      template:
        metadata: {labels: {app: agent}}
        spec:
          containers: [{name: main, image: "agent:1"}]
  - apiVersion: apps/v1
    kind: DaemonSet
    metadata: {name: second}
    spec:
      selector: {matchLabels: {app: agent}}
      template:
        metadata: {labels: {app: agent}}
        spec:
          containers: [{name: main, image: "agent:1"}]
steps:
  - run: kubectl get ds
  - run: kubectl delete ds agent --cascade=orphan
  - run: kubectl get ds
