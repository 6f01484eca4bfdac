title: An evicted pod stays, and is replaced after the back-off
objects:
- apiVersion: batch/v1
  kind: Job
  metadata: {name: task}
  spec:
    template:
      spec:
        restartPolicy: OnFailure
        containers:
        - {name: main, image: 'task:1'}
steps:
- {evict: task-#1}
- {wait: 12s}
- exit: {pod: task-#2, code: 0}
- {run: 'kubectl get job task -o jsonpath=''{.status.active}/{.status.ready}/{.status.succeeded}/{.status.failed}/{.status.terminating}/{.status.completedIndexes}/{.status.failedIndexes}
    {range .status.conditions[*]}{.type}={.status},{.reason},{.message};{end}'''}
- {run: kubectl get jobs -o wide}
