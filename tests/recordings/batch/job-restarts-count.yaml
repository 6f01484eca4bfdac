title: Container restarts use up backoffLimit
objects:
- apiVersion: batch/v1
  kind: Job
  metadata: {name: task}
  spec:
    backoffLimit: 2
    template:
      spec:
        restartPolicy: OnFailure
        containers:
        - {name: main, image: 'task:1'}
steps:
- exit: {pod: task-#1, code: 1}
- {run: 'kubectl get job task -o jsonpath=''{.status.active}/{.status.ready}/{.status.succeeded}/{.status.failed}/{.status.terminating}/{.status.completedIndexes}/{.status.failedIndexes}
    {range .status.conditions[*]}{.type}={.status},{.reason},{.message};{end}'''}
- exit: {pod: task-#1, code: 1}
- {run: 'kubectl get job task -o jsonpath=''{.status.active}/{.status.ready}/{.status.succeeded}/{.status.failed}/{.status.terminating}/{.status.completedIndexes}/{.status.failedIndexes}
    {range .status.conditions[*]}{.type}={.status},{.reason},{.message};{end}'''}
