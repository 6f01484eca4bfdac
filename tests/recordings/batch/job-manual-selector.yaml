title: A manual selector adopts bare pods
images: {'done:1': completes}
steps:
- {run: 'kubectl run stray --image=task:1 --labels=app=x --restart=Never'}
- {run: 'kubectl run over --image=done:1 --labels=app=x --restart=Never'}
- apply:
    apiVersion: batch/v1
    kind: Job
    metadata: {name: task}
    spec:
      manualSelector: true
      selector:
        matchLabels: {app: x}
      completions: 2
      parallelism: 2
      template:
        metadata:
          labels: {app: x}
        spec:
          restartPolicy: Never
          containers:
          - {name: main, image: 'task:1'}
- {run: 'kubectl get job task -o jsonpath=''{.status.active}/{.status.ready}/{.status.succeeded}/{.status.failed}/{.status.terminating}/{.status.completedIndexes}/{.status.failedIndexes}
    {range .status.conditions[*]}{.type}={.status},{.reason},{.message};{end}'''}
- exit: {pod: stray, code: 0}
- {run: 'kubectl get job task -o jsonpath=''{.status.active}/{.status.ready}/{.status.succeeded}/{.status.failed}/{.status.terminating}/{.status.completedIndexes}/{.status.failedIndexes}
    {range .status.conditions[*]}{.type}={.status},{.reason},{.message};{end}'''}
- {run: kubectl delete job task}
