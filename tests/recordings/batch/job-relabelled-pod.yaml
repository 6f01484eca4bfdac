title: A relabelled pod is released and replaced at once
objects:
- apiVersion: batch/v1
  kind: Job
  metadata: {name: task}
  spec:
    template:
      spec:
        restartPolicy: Never
        containers:
        - {name: main, image: 'task:1'}
steps:
- {run: kubectl label pod task-#1 batch.kubernetes.io/controller-uid-}
- {run: 'kubectl get job task -o jsonpath=''{.status.active}/{.status.ready}/{.status.succeeded}/{.status.failed}/{.status.terminating}/{.status.completedIndexes}/{.status.failedIndexes}
    {range .status.conditions[*]}{.type}={.status},{.reason},{.message};{end}'''}
- {run: 'kubectl get pod task-#1 -o jsonpath=''{.metadata.finalizers}'''}
- {run: kubectl label pod task-#2 job-name-}
- {run: kubectl delete pod task-#1}
