title: Namespaces keep controllers apart, and take their content along
steps:
- {run: 'kubectl run solo --image=app:1 -n shop'}
- {run: kubectl create namespace shop}
- {run: 'kubectl run solo --image=app:1 -l app=web -n shop'}
- apply:
    apiVersion: apps/v1
    kind: ReplicaSet
    metadata: {name: web}
    spec:
      replicas: 2
      selector:
        matchLabels: {app: web}
      template:
        metadata:
          labels: {app: web}
        spec:
          containers:
          - {name: main, image: 'app:1'}
- apply:
    apiVersion: apps/v1
    kind: ReplicaSet
    metadata: {name: web, namespace: shop}
    spec:
      replicas: 2
      selector:
        matchLabels: {app: web}
      template:
        metadata:
          labels: {app: web}
        spec:
          containers:
          - {name: main, image: 'app:1'}
- {run: kubectl delete namespace shop}
- {run: kubectl delete namespace default}
