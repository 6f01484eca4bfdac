title: An exit code fails one index
objects:
- apiVersion: batch/v1
  kind: Job
  metadata: {name: task}
  spec:
    completionMode: Indexed
    completions: 2
    parallelism: 2
    backoffLimitPerIndex: 3
    podFailurePolicy:
      rules:
      - action: FailIndex
        onExitCodes:
          operator: In
          values: [42]
    template:
      spec:
        restartPolicy: Never
        containers:
        - {name: main, image: 'task:1'}
steps:
- exit: {pod: task-0-#1, code: 42}
- exit: {pod: task-1-#1, code: 0}
- {run: 'kubectl get job task -o jsonpath=''{.status.active}/{.status.ready}/{.status.succeeded}/{.status.failed}/{.status.terminating}/{.status.completedIndexes}/{.status.failedIndexes}
    {range .status.conditions[*]}{.type}={.status},{.reason},{.message};{end}'''}
