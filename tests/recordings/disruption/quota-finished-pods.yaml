title: A finished pod frees pods but not count/pods
images: {'done:1': completes}
objects:
- apiVersion: v1
  kind: ResourceQuota
  metadata: {name: q}
  spec:
    hard: {pods: '1', count/pods: '2'}
steps:
- {run: 'kubectl run a --image=done:1 --restart=Never'}
- {run: 'kubectl run b --image=x:1'}
- {run: kubectl get quota}
- {run: 'kubectl run c --image=x:1'}
- {run: kubectl delete pod b}
- {run: 'kubectl run c --image=done:1 --restart=Never'}
- {run: 'kubectl run d --image=x:1'}
