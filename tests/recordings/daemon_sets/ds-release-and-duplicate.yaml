title: A released pod is replaced, and the older pod wins when it comes back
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
  - run: kubectl label pod agent-#1 app=other --overwrite
  - run: kubectl label pod agent-#1 app=agent --overwrite
  - run: kubectl get ds
