title: A DaemonSet whose pods are refused
objects:
  - apiVersion: apps/v1
    kind: DaemonSet
    metadata: {name: agent}
    spec:
      selector: {matchLabels: {app: agent}}
      template:
        metadata: {labels: {app: agent}}
        spec:
          serviceAccountName: robot
          containers: [{name: main, image: "agent:1"}]
steps:
  - run: kubectl get ds
  - run: kubectl create serviceaccount robot
  - wait: 12s
  - run: kubectl get ds
