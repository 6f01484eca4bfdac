title: A quota holds back a parallel StatefulSet
tags: [uncertain]
objects:
- apiVersion: v1
  kind: ResourceQuota
  metadata: {name: q}
  spec:
    hard: {pods: '2'}
steps:
- apply:
    apiVersion: apps/v1
    kind: StatefulSet
    metadata: {name: db}
    spec:
      replicas: 3
      selector:
        matchLabels: {app: db}
      template:
        metadata:
          labels: {app: db}
        spec:
          containers:
          - {name: main, image: 'db:1'}
      podManagementPolicy: Parallel
