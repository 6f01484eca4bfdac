title: A failed pod is deleted and replaced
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
  - evict: agent-#any
  - wait: 3s
  - evict: agent-#any
  - wait: 5s
  - exit: {pod: agent-#any, code: 1}
  - unready: agent-#any
  - run: kubectl get ds
  - run: kubectl set image ds/agent main=agent:2
  - run: kubectl describe ds agent
