title: Exit codes are ignored, or end the Job
objects:
- apiVersion: batch/v1
  kind: Job
  metadata: {name: task}
  spec:
    backoffLimit: 0
    parallelism: 2
    completions: 2
    podFailurePolicy:
      rules:
      - action: Ignore
        onExitCodes:
          operator: In
          values: [3]
      - action: FailJob
        onExitCodes:
          operator: In
          values: [42]
    template:
      spec:
        restartPolicy: Never
        containers:
        - {name: main, image: 'task:1'}
steps:
- exit: {pod: task-#1, code: 3}
- {wait: 12s}
- {run: 'kubectl get job task -o jsonpath=''{.status.active}/{.status.ready}/{.status.succeeded}/{.status.failed}/{.status.terminating}/{.status.completedIndexes}/{.status.failedIndexes}
    {range .status.conditions[*]}{.type}={.status},{.reason},{.message};{end}'''}
- exit: {pod: task-#2, code: 42}
- {run: 'kubectl get job task -o jsonpath=''{.status.active}/{.status.ready}/{.status.succeeded}/{.status.failed}/{.status.terminating}/{.status.completedIndexes}/{.status.failedIndexes}
    {range .status.conditions[*]}{.type}={.status},{.reason},{.message};{end}'''}
