title: Two pods fail together
images: {'crash:1': crashes}
steps:
- apply:
    apiVersion: batch/v1
    kind: Job
    metadata: {name: task}
    spec:
      backoffLimit: 2
      parallelism: 2
      completions: 4
      template:
        spec:
          restartPolicy: Never
          containers:
          - {name: main, image: 'crash:1'}
- {wait: 25s}
- {run: 'kubectl get job task -o jsonpath=''{.status.active}/{.status.ready}/{.status.succeeded}/{.status.failed}/{.status.terminating}/{.status.completedIndexes}/{.status.failedIndexes}
    {range .status.conditions[*]}{.type}={.status},{.reason},{.message};{end}'''}
