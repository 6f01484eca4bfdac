title: Labels, taints and cordons decide where a DaemonSet runs
tags: [placement]
nodes: [{name: a, labels: {disk: ssd}}, b, c]
objects:
  - apiVersion: apps/v1
    kind: DaemonSet
    metadata: {name: agent}
    spec:
      selector: {matchLabels: {app: agent}}
      template:
        metadata: {labels: {app: agent}}
        spec:
          nodeSelector: {disk: ssd}
          containers: [{name: main, image: "agent:1"}]
steps:
  - run: kubectl cordon b
  - run: kubectl label node b disk=ssd
  - run: kubectl label node a disk-
  - run: kubectl taint node b x=y:NoSchedule
  - run: kubectl get ds
  - run: kubectl describe ds agent
  - run: kubectl delete pod agent-#any
  - run: kubectl taint node c x=y:PreferNoSchedule
  - run: kubectl label node c disk=ssd
  - run: kubectl patch ds agent --type=json -p '[{"op":"remove","path":"/spec/template/spec/nodeSelector"}]'
  - run: kubectl patch ds agent -p '{"spec":{"template":{"spec":{"nodeName":"a"}}}}'
  - run: kubectl get ds
