title: Too many failed indexes end a Job
objects:
- apiVersion: batch/v1
  kind: Job
  metadata: {name: task}
  spec:
    completionMode: Indexed
    completions: 4
    parallelism: 2
    backoffLimitPerIndex: 0
    maxFailedIndexes: 1
    template:
      spec:
        restartPolicy: Never
        containers:
        - {name: main, image: 'task:1'}
steps:
- exit: {pod: task-0-#1, code: 1}
- {run: kubectl delete pod task-1-#1}
- {run: 'kubectl get job task -o jsonpath=''{.status.active}/{.status.ready}/{.status.succeeded}/{.status.failed}/{.status.terminating}/{.status.completedIndexes}/{.status.failedIndexes}
    {range .status.conditions[*]}{.type}={.status},{.reason},{.message};{end}'''}
