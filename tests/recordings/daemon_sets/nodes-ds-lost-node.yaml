title: A DaemonSet keeps its pod on a lost node, and not on a deleted one
tags: [placement, uncertain]
nodes: [a, b]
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
  - node-down: b
  - wait: 65s
  - run: kubectl get ds
  - run: kubectl set image ds/agent main=agent:2
  - run: kubectl get ds
  - node-up: b
  - run: kubectl delete node b
  - run: kubectl get ds
  - wait: 85s
