title: A DaemonSet leaves a node that stops matching its affinity
tags: [placement, uncertain]
nodes: [{name: a, labels: {disk: ssd}}, {name: b, labels: {disk: ssd}}, c]
objects:
  - apiVersion: apps/v1
    kind: DaemonSet
    metadata: {name: agent}
    spec:
      selector: {matchLabels: {app: agent}}
      template:
        metadata: {labels: {app: agent}}
        spec:
          affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [{matchExpressions: [{key: disk, operator: Exists}]}]}}}
          containers: [{name: main, image: "agent:1"}]
steps:
  - run: kubectl label node a disk-
  - run: kubectl get ds
  - run: kubectl label node c disk=hdd
  - run: kubectl delete pod agent-#any
