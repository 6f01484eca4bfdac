title: A foreground delete passes down to held pods
objects:
- apiVersion: apps/v1
  kind: Deployment
  metadata: {name: web}
  spec:
    replicas: 2
    selector:
      matchLabels: {app: web}
    template:
      metadata:
        labels: {app: web}
        finalizers: [example.com/hold]
      spec:
        containers:
        - {name: main, image: 'app:1'}
steps:
- {run: kubectl delete deployment web --cascade=foreground --wait=false}
- {run: 'kubectl patch pod web-#1-#1 -p ''{"metadata":{"finalizers":null}}'''}
- {run: 'kubectl patch pod web-#1-#2 -p ''{"metadata":{"finalizers":null}}'''}
