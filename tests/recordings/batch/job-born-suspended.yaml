title: A suspended Job has no deadline yet
objects:
- apiVersion: batch/v1
  kind: Job
  metadata: {name: task}
  spec:
    suspend: true
    activeDeadlineSeconds: 12
    template:
      spec:
        restartPolicy: Never
        containers:
        - {name: main, image: 'task:1'}
steps:
- {wait: 14s}
- {run: kubectl describe job task}
- {run: 'kubectl patch job task --type=merge -p ''{"spec":{"suspend":false}}'''}
- {wait: 14s}
- {run: 'kubectl get job task -o jsonpath=''{.status.active}/{.status.ready}/{.status.succeeded}/{.status.failed}/{.status.terminating}/{.status.completedIndexes}/{.status.failedIndexes}
    {range .status.conditions[*]}{.type}={.status},{.reason},{.message};{end}'''}
- {run: kubectl get jobs}
