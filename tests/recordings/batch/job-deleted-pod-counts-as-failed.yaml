title: A deleted pod is a failure, and is replaced after the back-off
objects:
- apiVersion: batch/v1
  kind: Job
  metadata: {name: task}
  spec:
    backoffLimit: 1
    template:
      spec:
        restartPolicy: Never
        containers:
        - {name: main, image: 'task:1'}
steps:
- {run: kubectl delete pod task-#1}
- {wait: 12s}
- {run: 'kubectl get job task -o jsonpath=''{.status.active}/{.status.ready}/{.status.succeeded}/{.status.failed}/{.status.terminating}/{.status.completedIndexes}/{.status.failedIndexes}
    {range .status.conditions[*]}{.type}={.status},{.reason},{.message};{end}'''}
- {run: kubectl delete pod task-#any}
- {run: 'kubectl get job task -o jsonpath=''{.status.active}/{.status.ready}/{.status.succeeded}/{.status.failed}/{.status.terminating}/{.status.completedIndexes}/{.status.failedIndexes}
    {range .status.conditions[*]}{.type}={.status},{.reason},{.message};{end}'''}
- {run: kubectl describe job task}
