title: A DaemonSet adopts a bare pod and replaces it as out of date
steps:
  - run: kubectl run early --image=other:1 --labels=app=agent
  - apply:
      apiVersion: apps/v1
      kind: DaemonSet
      metadata: {name: agent}
      spec:
        updateStrategy: {type: OnDelete}
        selector: {matchLabels: {app: agent}}
        template:
          metadata: {labels: {app: agent}}
          spec:
            containers: [{name: main, image: "agent:1"}]
  - run: kubectl get ds
  - run: kubectl run late --image=other:1 --labels=app=agent
  - run: kubectl patch ds agent -p '{"spec":{"updateStrategy":{"type":"RollingUpdate"}}}'
  - run: kubectl get ds
