title: Nothing to do
steps:
- apply:
    apiVersion: batch/v1
    kind: Job
    metadata: {name: task}
    spec:
      completions: 0
      template:
        spec:
          restartPolicy: Never
          containers:
          - {name: main, image: 'task:1'}
- {run: 'kubectl get job task -o jsonpath=''{.status.active}/{.status.ready}/{.status.succeeded}/{.status.failed}/{.status.terminating}/{.status.completedIndexes}/{.status.failedIndexes}
    {range .status.conditions[*]}{.type}={.status},{.reason},{.message};{end}'''}
- apply:
    apiVersion: batch/v1
    kind: Job
    metadata: {name: idle}
    spec:
      parallelism: 0
      template:
        spec:
          restartPolicy: Never
          containers:
          - {name: main, image: 'task:1'}
- {run: kubectl get jobs}
