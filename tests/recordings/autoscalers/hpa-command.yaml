title: The flags of kubectl autoscale
objects:
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web}
    spec:
      replicas: 2
      selector: {matchLabels: {app: web}}
      template:
        metadata: {labels: {app: web}}
        spec:
          containers: [{name: main, image: "web:1", resources: {requests: {cpu: 100m}}}]
steps:
  - run: kubectl autoscale deployment web
  - run: kubectl autoscale deployment web --min=5 --max=3
  - run: kubectl autoscale deployment web --max=0
  - run: kubectl autoscale deployment nope --max=3
  - run: kubectl autoscale --max=3
  - run: kubectl autoscale deployment web --max=3 --dry-run=client -o yaml 
  - run: kubectl autoscale deployment web --max=3 --dry-run=client -o yaml --cpu=50%
  - run: kubectl autoscale deployment web --max=3 --dry-run=client -o yaml --cpu=500m --min=2
  - run: kubectl autoscale deployment web --max=3 --dry-run=client -o yaml --cpu=2
  - run: kubectl autoscale deployment web --max=3 --dry-run=client -o yaml --cpu-percent=40
  - run: kubectl autoscale deployment web --max=3 --dry-run=client -o yaml --memory=200Mi --cpu=10%
  - run: kubectl autoscale deployment web --max=3 --dry-run=client -o yaml --memory=70%
  - run: kubectl autoscale deployment web --max=3 --dry-run=client -o yaml --cpu=abc
  - run: kubectl autoscale deployment web --max=3 --dry-run=client -o yaml --cpu=0%
  - run: kubectl autoscale deployment web --max=3 --dry-run=client -o yaml --cpu=50% --cpu-percent=50
  - run: kubectl autoscale deployment web --max=3 --dry-run=client -o yaml --min=0 --name=x
  - run: kubectl autoscale deployment web --max=3 --dry-run=client -o yaml --cpu=1.5
  - run: kubectl autoscale deployment web --max=3 --dry-run=client -o yaml --cpu=-1
  - run: kubectl autoscale deployment web --max=3 --dry-run=server
  - run: kubectl autoscale deployment web --max=3
  - run: kubectl autoscale deployment web --max=3
  - run: kubectl get hpa
  - run: kubectl autoscale deploy/web --max=3 --name=second --cpu=200m -o name
  - run: kubectl get hpa
  - run: kubectl autoscale rs web-#1 --max=3 --name=third
  - run: kubectl autoscale pod web-#1-#any --max=3
  - run: kubectl get all
