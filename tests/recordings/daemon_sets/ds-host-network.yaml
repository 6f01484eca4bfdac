title: A pod on the host network, with tolerations and affinity of its own
objects:
  - apiVersion: apps/v1
    kind: DaemonSet
    metadata: {name: agent}
    spec:
      selector: {matchLabels: {app: agent}}
      template:
        metadata: {labels: {app: agent}}
        spec:
          hostNetwork: true
          tolerations: [{key: node.kubernetes.io/not-ready, operator: Exists, effect: NoExecute, tolerationSeconds: 5}, {key: own, operator: Exists}]
          affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [{matchExpressions: [{key: kubernetes.io/os, operator: Exists}]}]}}}
          containers: [{name: main, image: "agent:1"}]
steps:
  - run: kubectl get pods -o jsonpath='{.items[*].spec.tolerations}{.items[*].spec.affinity}'
  - run: kubectl delete pod agent-#any
