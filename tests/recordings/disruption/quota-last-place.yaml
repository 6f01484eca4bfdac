title: Either workload gets the last place
tags: [uncertain]
objects:
- apiVersion: v1
  kind: ResourceQuota
  metadata: {name: q}
  spec:
    hard: {pods: '1'}
- apiVersion: v1
  kind: Pod
  metadata:
    name: first
    labels: {app: first}
  spec:
    containers:
    - {name: main, image: 'first:1'}
- apiVersion: apps/v1
  kind: Deployment
  metadata: {name: a}
  spec:
    replicas: 1
    selector:
      matchLabels: {app: a}
    template:
      metadata:
        labels: {app: a}
      spec:
        containers:
        - {name: main, image: 'a:1'}
- apiVersion: apps/v1
  kind: ReplicaSet
  metadata: {name: b}
  spec:
    replicas: 1
    selector:
      matchLabels: {app: b}
    template:
      metadata:
        labels: {app: b}
      spec:
        containers:
        - {name: main, image: 'b:1'}
steps:
- {run: kubectl delete pod first}
