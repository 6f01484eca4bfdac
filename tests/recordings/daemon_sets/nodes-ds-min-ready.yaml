title: minReadySeconds paces a rollout
tags: [placement, uncertain]
nodes: [a, b]
objects:
  - apiVersion: apps/v1
    kind: DaemonSet
    metadata: {name: agent}
    spec:
      minReadySeconds: 20
      selector: {matchLabels: {app: agent}}
      template:
        metadata: {labels: {app: agent}}
        spec:
          containers: [{name: main, image: "agent:1"}]
steps:
  - run: kubectl get ds
  - run: kubectl set image ds/agent main=agent:2
  - wait: 22s
  - run: kubectl get ds
  - run: kubectl set image ds/agent main=agent:3
  - wait: 22s
  - run: kubectl get ds
