title: What kubectl shows of a DaemonSet
objects:
  - apiVersion: apps/v1
    kind: DaemonSet
    metadata: {name: agent}
    spec:
      selector: {matchLabels: {app: agent}}
      template:
        metadata: {labels: {app: agent}}
        spec:
          nodeSelector: {kubernetes.io/os: linux}
          containers: [{name: main, image: "agent:1"}]
steps:
  - run: kubectl get ds
  - run: kubectl get ds -o wide
  - run: kubectl describe ds agent
  - run: kubectl get all
  - run: kubectl get ds agent -o jsonpath='{.status}{.metadata.annotations.deprecated\.daemonset\.template\.generation}'
  - run: kubectl get pods -o jsonpath='{.items[*].spec.tolerations}{.items[*].spec.affinity}'
  - run: kubectl scale ds agent --replicas=2
  - run: kubectl autoscale ds agent --max=3
  - run: kubectl set image ds/agent main=agent:2
  - run: kubectl describe ds agent
  - run: kubectl rollout status ds/agent
  - run: kubectl rollout undo ds/agent
  - run: kubectl rollout history ds/agent
  - run: kubectl rollout restart ds/agent
  - run: kubectl delete ds agent
