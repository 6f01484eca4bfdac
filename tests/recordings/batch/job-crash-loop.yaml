title: A crash loop ends a Job with backoffLimit 1 at once
images: {'crash:1': crashes}
steps:
- apply:
    apiVersion: batch/v1
    kind: Job
    metadata: {name: task}
    spec:
      backoffLimit: 1
      template:
        spec:
          restartPolicy: OnFailure
          containers:
          - {name: main, image: 'crash:1'}
- {run: 'kubectl get job task -o jsonpath=''{.status.active}/{.status.ready}/{.status.succeeded}/{.status.failed}/{.status.terminating}/{.status.completedIndexes}/{.status.failedIndexes}
    {range .status.conditions[*]}{.type}={.status},{.reason},{.message};{end}'''}
- apply:
    apiVersion: batch/v1
    kind: Job
    metadata: {name: more}
    spec:
      template:
        spec:
          restartPolicy: OnFailure
          containers:
          - {name: main, image: 'crash:1'}
