title: Suspending deletes the running pods without counting them
objects:
- apiVersion: batch/v1
  kind: Job
  metadata: {name: task}
  spec:
    completions: 3
    parallelism: 2
    backoffLimit: 0
    template:
      spec:
        restartPolicy: Never
        containers:
        - {name: main, image: 'task:1'}
steps:
- exit: {pod: task-#1, code: 0}
- {run: 'kubectl patch job task --type=merge -p ''{"spec":{"suspend":true}}'''}
- {run: 'kubectl get job task -o jsonpath=''{.status.active}/{.status.ready}/{.status.succeeded}/{.status.failed}/{.status.terminating}/{.status.completedIndexes}/{.status.failedIndexes}
    {range .status.conditions[*]}{.type}={.status},{.reason},{.message};{end}'''}
- {run: kubectl get jobs}
- {run: 'kubectl patch job task --type=merge -p ''{"spec":{"suspend":false}}'''}
- {run: 'kubectl get job task -o jsonpath=''{.status.active}/{.status.ready}/{.status.succeeded}/{.status.failed}/{.status.terminating}/{.status.completedIndexes}/{.status.failedIndexes}
    {range .status.conditions[*]}{.type}={.status},{.reason},{.message};{end}'''}
- {run: kubectl describe job task}
