title: After one success a work queue starts no more pods
objects:
- apiVersion: batch/v1
  kind: Job
  metadata: {name: task}
  spec:
    parallelism: 3
    template:
      spec:
        restartPolicy: Never
        containers:
        - {name: main, image: 'task:1'}
steps:
- exit: {pod: task-#1, code: 0}
- exit: {pod: task-#2, code: 1}
- {run: kubectl get jobs}
- {run: 'kubectl patch job task --type=merge -p ''{"spec":{"parallelism":0}}'''}
- {wait: 12s}
- exit: {pod: task-#3, code: 1}
- {run: 'kubectl get job task -o jsonpath=''{.status.active}/{.status.ready}/{.status.succeeded}/{.status.failed}/{.status.terminating}/{.status.completedIndexes}/{.status.failedIndexes}
    {range .status.conditions[*]}{.type}={.status},{.reason},{.message};{end}'''}
- {run: kubectl get jobs}
