title: A deleted pod stays until its index has another
objects:
- apiVersion: batch/v1
  kind: Job
  metadata: {name: task}
  spec:
    completionMode: Indexed
    completions: 2
    parallelism: 2
    backoffLimitPerIndex: 2
    template:
      spec:
        restartPolicy: Never
        containers:
        - {name: main, image: 'task:1'}
steps:
- {run: kubectl delete pod task-0-#1}
- {wait: 12s}
- {run: 'kubectl get job task -o jsonpath=''{.status.active}/{.status.ready}/{.status.succeeded}/{.status.failed}/{.status.terminating}/{.status.completedIndexes}/{.status.failedIndexes}
    {range .status.conditions[*]}{.type}={.status},{.reason},{.message};{end}'''}
