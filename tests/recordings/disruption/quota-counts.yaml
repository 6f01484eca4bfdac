title: Quotas on counts of objects
objects: []
steps:
- {run: 'kubectl create quota cap --hard=pods=2,services=1,configmaps=2,count/deployments.apps=1,count/replicasets.apps=1,services.nodeports=0,secrets=0'}
- {run: 'kubectl create deployment web --image=web:1 --replicas=3'}
- {run: 'kubectl create deployment two --image=web:1'}
- {run: kubectl get quota}
- {run: kubectl describe quota cap}
- {run: kubectl create service nodeport np --tcp=80}
- {run: kubectl create service clusterip a --tcp=80}
- {run: kubectl create service clusterip b --tcp=80}
- {run: kubectl create configmap a}
- {run: kubectl create configmap b}
- {run: kubectl create secret generic s}
- {run: 'kubectl set image deployment/web web=web:2'}
- {run: 'kubectl patch service a -p ''{"spec":{"type":"NodePort"}}'''}
