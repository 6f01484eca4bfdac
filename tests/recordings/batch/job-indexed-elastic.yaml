title: An Indexed Job grows and shrinks
objects:
- apiVersion: batch/v1
  kind: Job
  metadata: {name: task}
  spec:
    completionMode: Indexed
    completions: 3
    parallelism: 3
    template:
      spec:
        restartPolicy: Never
        containers:
        - {name: main, image: 'task:1'}
steps:
- exit: {pod: task-2-#1, code: 0}
- {run: 'kubectl patch job task --type=merge -p ''{"spec":{"completions":5,"parallelism":5}}'''}
- {run: 'kubectl get job task -o jsonpath=''{.status.active}/{.status.ready}/{.status.succeeded}/{.status.failed}/{.status.terminating}/{.status.completedIndexes}/{.status.failedIndexes}
    {range .status.conditions[*]}{.type}={.status},{.reason},{.message};{end}'''}
- {run: 'kubectl get pod task-0-#1 -o jsonpath=''{.metadata.annotations} {.metadata.generateName} {.spec.hostname}
    {.spec.containers[0].env}'''}
- {run: 'kubectl patch job task --type=merge -p ''{"spec":{"completions":2,"parallelism":2}}'''}
- {run: 'kubectl get job task -o jsonpath=''{.status.active}/{.status.ready}/{.status.succeeded}/{.status.failed}/{.status.terminating}/{.status.completedIndexes}/{.status.failedIndexes}
    {range .status.conditions[*]}{.type}={.status},{.reason},{.message};{end}'''}
- {run: 'kubectl patch job task --type=merge -p ''{"spec":{"completions":3,"parallelism":3}}'''}
- {run: kubectl describe job task}
- {run: 'kubectl patch job task --type=merge -p ''{"spec":{"completions":0,"parallelism":0}}'''}
- {run: 'kubectl get job task -o jsonpath=''{.status.active}/{.status.ready}/{.status.succeeded}/{.status.failed}/{.status.terminating}/{.status.completedIndexes}/{.status.failedIndexes}
    {range .status.conditions[*]}{.type}={.status},{.reason},{.message};{end}'''}
