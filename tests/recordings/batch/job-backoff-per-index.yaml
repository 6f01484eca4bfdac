title: Each index has its own limit
objects:
- apiVersion: batch/v1
  kind: Job
  metadata: {name: task}
  spec:
    completionMode: Indexed
    completions: 3
    parallelism: 2
    backoffLimitPerIndex: 1
    template:
      spec:
        restartPolicy: Never
        containers:
        - {name: main, image: 'task:1'}
steps:
- exit: {pod: task-0-#1, code: 1}
- {wait: 12s}
- {run: 'kubectl get pod task-0-#2 -o jsonpath=''{.metadata.annotations}'''}
- exit: {pod: task-0-#2, code: 1}
- exit: {pod: task-1-#1, code: 0}
- exit: {pod: task-2-#1, code: 0}
- {run: 'kubectl get job task -o jsonpath=''{.status.active}/{.status.ready}/{.status.succeeded}/{.status.failed}/{.status.terminating}/{.status.completedIndexes}/{.status.failedIndexes}
    {range .status.conditions[*]}{.type}={.status},{.reason},{.message};{end}'''}
- {run: kubectl describe job task}
