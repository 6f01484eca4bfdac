title: Handles, images and endpoints in a namespace
steps:
  - run: kubectl create deployment web --image=web:1 --replicas=2
  - run: kubectl create service clusterip web --tcp=80
  - run: "kubectl label pod web-#1-#any app=out --overwrite"
  - run: kubectl set image deployment/web web=web:2
  - run: kubectl edit deployment web
    edit: {spec: {replicas: 1}}
  - run: "kubectl delete replicaset web-#1"
  - apply:
      apiVersion: v1
      kind: Pod
      metadata: {name: held, finalizers: [example.com/hold]}
      spec: {containers: [{name: c, image: held:1}]}
  - run: kubectl delete all --all --wait=false
