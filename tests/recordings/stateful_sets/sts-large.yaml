title: A larger set goes through the same states
images: {'db:bad': pull-error, 'db:slow': never-ready, 'db:crash': crashes}
objects:
- apiVersion: apps/v1
  kind: StatefulSet
  metadata: {name: db}
  spec:
    replicas: 10
    serviceName: db
    selector:
      matchLabels: {app: db}
    template:
      metadata:
        labels: {app: db}
      spec:
        containers:
        - {name: main, image: 'db:1'}
steps:
- {unready: db-3}
- {run: 'kubectl set image sts/db main=db:2'}
- {ready: db-3}
- {run: 'kubectl patch sts db -p ''{"spec": {"updateStrategy": {"type": "RollingUpdate", "rollingUpdate": {"partition": 6}}}}'''}
- {run: 'kubectl set image sts/db main=db:3'}
- {run: kubectl delete pod db-4 db-5 db-6 db-7}
- {run: kubectl scale sts db --replicas=14}
- {unready: db-10}
- {unready: db-11}
- {run: kubectl scale sts db --replicas=9}
- {ready: db-10}
- {run: 'kubectl set image sts/db main=db:bad'}
