title: restartPolicy decides what an exit leads to
images: {'app:missing': pull-error, 'app:sick': never-ready, 'app:crash': crashes, 'app:done': completes}
steps:
- {run: 'kubectl run always-crash --image=app:crash --restart=Always'}
- {run: 'kubectl run always-done --image=app:done --restart=Always'}
- {run: 'kubectl run onfailure-crash --image=app:crash --restart=OnFailure'}
- {run: 'kubectl run onfailure-done --image=app:done --restart=OnFailure'}
- {run: 'kubectl run never-crash --image=app:crash --restart=Never'}
- {run: 'kubectl run never-done --image=app:done --restart=Never'}
- {run: 'kubectl run job --image=app:1 --restart=OnFailure'}
- exit: {pod: job, code: 2}
- exit: {pod: job, code: 0}
- {run: 'kubectl set image pod/always-crash always-crash=app:1'}
- {run: 'kubectl set image pod/always-crash always-crash=app:missing'}
- apply:
    apiVersion: apps/v1
    kind: ReplicaSet
    metadata: {name: all}
    spec:
      replicas: 3
      selector:
        matchLabels: {run: job}
      template:
        metadata:
          labels: {run: job}
        spec:
          containers:
          - {name: main, image: 'app:1'}
