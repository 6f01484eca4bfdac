title: A namespace takes its quota, budget and pods along
objects: []
steps:
- {run: kubectl create namespace team}
- {run: kubectl create quota q --hard=pods=2 -n team}
- {run: 'kubectl create deployment web --image=web:1 --replicas=3 -n team'}
- {run: kubectl create pdb p --selector=app=web --min-available=2 -n team}
- {run: kubectl describe namespace team}
- {run: kubectl delete namespace team}
- {run: 'kubectl get quota,pdb -n team'}
