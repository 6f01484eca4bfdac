title: A ReplicaSet takes a released pod
objects:
- apiVersion: apps/v1
  kind: StatefulSet
  metadata: {name: db}
  spec:
    replicas: 3
    serviceName: db
    selector:
      matchLabels: {app: db}
    template:
      metadata:
        labels: {app: db}
      spec:
        containers:
        - {name: main, image: 'db:1'}
- apiVersion: apps/v1
  kind: ReplicaSet
  metadata: {name: rs}
  spec:
    replicas: 0
    selector:
      matchLabels: {app: rs}
    template:
      metadata:
        labels: {app: rs}
      spec:
        containers:
        - {name: main, image: 'rs:1'}
steps:
- {run: kubectl label pod db-1 app=rs --overwrite}
- apply:
    apiVersion: apps/v1
    kind: StatefulSet
    metadata: {name: second}
    spec:
      replicas: 2
      serviceName: second
      selector:
        matchLabels: {app: db}
      template:
        metadata:
          labels: {app: db}
        spec:
          containers:
          - {name: main, image: 'db:1'}
