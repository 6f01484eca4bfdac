title: With podReplacementPolicy Failed a suspended pod still costs nothing
objects:
- apiVersion: batch/v1
  kind: Job
  metadata: {name: task}
  spec:
    podReplacementPolicy: Failed
    backoffLimit: 1
    template:
      spec:
        restartPolicy: Never
        containers:
        - {name: main, image: 'task:1'}
steps:
- {run: 'kubectl patch job task --type=merge -p ''{"spec":{"suspend":true}}'''}
- {run: 'kubectl patch job task --type=merge -p ''{"spec":{"suspend":false}}'''}
- {run: kubectl delete pod task-#2}
- {wait: 12s}
- {run: 'kubectl get job task -o jsonpath=''{.status.active}/{.status.ready}/{.status.succeeded}/{.status.failed}/{.status.terminating}/{.status.completedIndexes}/{.status.failedIndexes}
    {range .status.conditions[*]}{.type}={.status},{.reason},{.message};{end}'''}
