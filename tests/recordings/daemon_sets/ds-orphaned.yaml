title: Orphaned pods are taken up by the next DaemonSet, whose generation they share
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
steps:
  - run: kubectl delete ds agent --cascade=orphan
  - apply:
      apiVersion: apps/v1
      kind: DaemonSet
      metadata: {name: agent}
      spec:
        selector: {matchLabels: {app: agent}}
        template:
          metadata: {labels: {app: agent}}
          spec:
            containers: [{name: main, image: "agent:1"}]
  - run: kubectl delete ds agent --cascade=orphan
  - apply:
      apiVersion: apps/v1
      kind: DaemonSet
      metadata: {name: agent}
      spec:
        selector: {matchLabels: {app: agent}}
        template:
          metadata: {labels: {app: agent}}
          spec:
            containers: [{name: main, image: "agent:2"}]
  - run: kubectl get ds
  - run: kubectl rollout history ds/agent
  - run: kubectl set image ds/agent main=agent:3
  - run: kubectl delete ds agent --cascade=foreground
