title: A rollout that cannot finish stops at maxUnavailable, and undo mends it
tags: [placement, uncertain]
nodes: [{name: a, labels: {rack: one}}, {name: b, labels: {rack: two}}, {name: c, labels: {rack: three}}]
images: {"agent:bad": pull-error}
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
  - run: kubectl set image ds/agent main=agent:bad
  - run: kubectl get ds
  - run: kubectl patch ds agent -p '{"spec":{"updateStrategy":{"rollingUpdate":{"maxUnavailable":"50%"}}}}'
  - run: kubectl rollout undo ds/agent
  - run: kubectl get ds
  - unready: agent-#any
  - run: kubectl set image ds/agent main=agent:bad
  - run: kubectl set image ds/agent main=agent:2
