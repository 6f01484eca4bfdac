title: Another controller manages it
steps:
- apply:
    apiVersion: batch/v1
    kind: Job
    metadata: {name: task}
    spec:
      managedBy: example.com/other
      template:
        spec:
          restartPolicy: Never
          containers:
          - {name: main, image: 'task:1'}
- {run: kubectl get jobs}
- {run: 'kubectl get job task -o jsonpath=''{.status.active}/{.status.ready}/{.status.succeeded}/{.status.failed}/{.status.terminating}/{.status.completedIndexes}/{.status.failedIndexes}
    {range .status.conditions[*]}{.type}={.status},{.reason},{.message};{end}'''}
- {run: kubectl describe job task}
