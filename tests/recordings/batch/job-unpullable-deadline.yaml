title: Only the deadline ends a Job that cannot pull
images: {'gone:1': pull-error}
steps:
- apply:
    apiVersion: batch/v1
    kind: Job
    metadata: {name: task}
    spec:
      activeDeadlineSeconds: 10
      template:
        spec:
          restartPolicy: Never
          containers:
          - {name: main, image: 'gone:1'}
- {wait: 12s}
- {run: 'kubectl get job task -o jsonpath=''{.status.active}/{.status.ready}/{.status.succeeded}/{.status.failed}/{.status.terminating}/{.status.completedIndexes}/{.status.failedIndexes}
    {range .status.conditions[*]}{.type}={.status},{.reason},{.message};{end}'''}
