title: A finished Job keeps a relabelled pod
images: {'done:1': completes}
objects:
- apiVersion: batch/v1
  kind: Job
  metadata: {name: task}
  spec:
    template:
      spec:
        restartPolicy: Never
        containers:
        - {name: main, image: 'done:1'}
steps:
- {run: kubectl label pod task-#1 batch.kubernetes.io/controller-uid-}
- {run: kubectl delete job task}
