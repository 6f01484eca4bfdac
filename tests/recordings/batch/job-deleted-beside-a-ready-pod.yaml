title: Beside a ready pod, a deleted one is held for the whole back-off
objects:
- apiVersion: batch/v1
  kind: Job
  metadata: {name: task}
  spec:
    completions: 3
    parallelism: 2
    template:
      spec:
        restartPolicy: Never
        containers:
        - {name: main, image: 'task:1'}
steps:
- {run: kubectl delete pod task-#1 --wait=false}
- {wait: 14s}
- {run: 'kubectl get job task -o jsonpath=''{.status.active}/{.status.ready}/{.status.succeeded}/{.status.failed}/{.status.terminating}/{.status.completedIndexes}/{.status.failedIndexes}
    {range .status.conditions[*]}{.type}={.status},{.reason},{.message};{end}'''}
