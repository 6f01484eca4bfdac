title: A Job is deleted in each cascade
objects:
- apiVersion: batch/v1
  kind: Job
  metadata: {name: a}
  spec:
    template:
      spec:
        restartPolicy: Never
        containers:
        - {name: main, image: 'task:1'}
- apiVersion: batch/v1
  kind: Job
  metadata: {name: b}
  spec:
    parallelism: 2
    template:
      spec:
        restartPolicy: Never
        containers:
        - {name: main, image: 'task:1'}
- apiVersion: batch/v1
  kind: Job
  metadata: {name: c}
  spec:
    template:
      spec:
        restartPolicy: Never
        containers:
        - {name: main, image: 'task:1'}
steps:
- {run: kubectl delete job a --cascade=orphan}
- {run: 'kubectl get pod a-#1 -o jsonpath=''{.metadata.finalizers}'''}
- {run: kubectl delete job b --cascade=foreground}
- {run: kubectl delete job c}
- {run: kubectl delete pod a-#1}
