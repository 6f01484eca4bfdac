title: kubectl expose, and what it refuses
description: No flag names a namespace, so a client dry run shows none.
objects:
  - apiVersion: apps/v1
    kind: ReplicaSet
    metadata: {name: picky}
    spec:
      replicas: 1
      selector: {matchExpressions: [{key: app, operator: In, values: [picky]}]}
      template:
        metadata: {labels: {app: picky}}
        spec: {containers: [{name: c, image: nginx}]}
  - apiVersion: v1
    kind: Pod
    metadata: {name: dns, labels: {app: dns}}
    spec: {containers: [{name: c, image: nginx, ports: [{containerPort: 53, protocol: UDP}, {containerPort: 53}, {containerPort: 80}]}]}
  - {apiVersion: v1, kind: Pod, metadata: {name: bare}, spec: {containers: [{name: c, image: nginx}]}}
  - {apiVersion: v1, kind: ConfigMap, metadata: {name: settings}}
steps:
  - run: kubectl create deployment web --image=nginx --replicas=2
  - run: kubectl expose deployment web
  - run: kubectl expose deployment web --port=80 --target-port=http
  - run: kubectl expose deployment web --port=80
  - run: kubectl expose deployment gone --port=80
  - run: kubectl expose deployment
  - run: kubectl expose
  - run: kubectl expose cm settings --port=80
  - run: kubectl expose rs picky --port=80
  - run: kubectl expose pod bare --port=80
  - run: kubectl expose pod dns --dry-run=client -o yaml
  - run: kubectl expose pod dns --port=53 --dry-run=client -o yaml
  - run: kubectl expose pod dns --protocol=UDP --target-port=9 --dry-run=client -o yaml
  - run: kubectl expose svc web --name=again -l a=b --selector=c=d --type=LoadBalancer --load-balancer-ip=1.2.3.4 --external-ip=1.2.3.5 --session-affinity=ClientIP --dry-run=client -o yaml
  - run: kubectl expose deployment web --name=headless --cluster-ip=None
  - run: kubectl expose deployment web --name=x --port=http
  - run: kubectl expose deployment web --name=x --port=80 --type=nodeport
  - run: kubectl expose deployment web --name=x --port=80 --session-affinity=Some
  - run: kubectl expose deployment web --name=x --port=80 --selector=app
  - run: kubectl expose deployment web --name=X --port=80
  - run: kubectl expose deployment web --name=x --port=80 --dry-run=server
  - run: kubectl expose deployment web --name=x --port=80 --container-port=80
  - run: kubectl expose deployment web --name=x --port=80 --overrides='{"spec":{"publishNotReadyAddresses":true}}' --dry-run=client -o yaml
  - run: kubectl get endpoints web -o name
  - run: kubectl get endpoints gone
