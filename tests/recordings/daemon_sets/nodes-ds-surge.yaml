title: With maxSurge the old pod stays until the new one is available
tags: [placement, uncertain]
nodes: [{name: a, labels: {rack: one}}, {name: b, labels: {rack: two}}, {name: c, labels: {rack: three}}]
images: {"agent:bad": pull-error}
objects:
  - apiVersion: apps/v1
    kind: DaemonSet
    metadata: {name: agent}
    spec:
      updateStrategy: {rollingUpdate: {maxSurge: 1, maxUnavailable: 0}}
      selector: {matchLabels: {app: agent}}
      template:
        metadata: {labels: {app: agent}}
        spec:
          containers: [{name: main, image: "agent:1"}]
steps:
  - run: kubectl set image ds/agent main=agent:2
  - run: kubectl set image ds/agent main=agent:bad
  - run: kubectl get ds
  - run: kubectl rollout undo ds/agent
  - run: kubectl set image ds/agent main=agent:bad
  - run: kubectl set image ds/agent main=agent:3
  - run: kubectl taint node c x=y:NoSchedule
  - run: kubectl set image ds/agent main=agent:4
  - run: kubectl taint node b x=y:NoExecute
  - run: kubectl patch ds agent -p '{"spec":{"template":{"spec":{"nodeSelector":{"disk":"ssd"}}}}}'
