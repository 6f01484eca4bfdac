title: OnDelete waits for a pod to be deleted
objects:
  - apiVersion: apps/v1
    kind: DaemonSet
    metadata: {name: agent}
    spec:
      updateStrategy: {type: OnDelete}
      revisionHistoryLimit: 1
      selector: {matchLabels: {app: agent}}
      template:
        metadata: {labels: {app: agent}}
        spec:
          containers: [{name: main, image: "agent:1"}]
steps:
  - run: kubectl set image ds/agent main=agent:2
  - run: kubectl get ds
  - run: kubectl set image ds/agent main=agent:3
  - run: kubectl set image ds/agent main=agent:4
  - run: kubectl rollout history ds/agent
  - run: kubectl delete pod agent-#any
  - run: kubectl rollout history ds/agent
  - run: kubectl get ds
