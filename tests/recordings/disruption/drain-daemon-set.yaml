title: A drain leaves the pods of a DaemonSet
nodes:
- node-a
- name: node-b
  taints:
  - {key: spare, value: x, effect: NoSchedule}
tags: [placement]
objects:
- apiVersion: apps/v1
  kind: DaemonSet
  metadata: {name: agent}
  spec:
    selector:
      matchLabels: {app: agent}
    template:
      metadata:
        labels: {app: agent}
      spec:
        containers:
        - {name: main, image: 'agent:1'}
- apiVersion: apps/v1
  kind: StatefulSet
  metadata: {name: db}
  spec:
    replicas: 2
    selector:
      matchLabels: {app: db}
    template:
      metadata:
        labels: {app: db}
      spec:
        containers:
        - {name: main, image: 'db:1'}
- apiVersion: policy/v1
  kind: PodDisruptionBudget
  metadata: {name: db}
  spec:
    selector:
      matchLabels: {app: db}
    maxUnavailable: 60%
steps:
- {run: kubectl taint node node-b spare-}
- {run: kubectl drain node-a}
- {run: kubectl drain node-a --ignore-daemonsets}
- {run: kubectl get pdb}
