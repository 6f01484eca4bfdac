title: Lowering parallelism deletes the pods that were ready last
objects:
- apiVersion: batch/v1
  kind: Job
  metadata: {name: task}
  spec:
    completions: 5
    template:
      spec:
        restartPolicy: Never
        containers:
        - {name: main, image: 'task:1'}
steps:
- {run: 'kubectl patch job task --type=merge -p ''{"spec":{"parallelism":2}}'''}
- {run: 'kubectl patch job task --type=merge -p ''{"spec":{"parallelism":3}}'''}
- {unready: task-#2}
- {run: 'kubectl patch job task --type=merge -p ''{"spec":{"parallelism":2}}'''}
- {run: 'kubectl patch job task --type=merge -p ''{"spec":{"parallelism":1}}'''}
- {run: 'kubectl get job task -o jsonpath=''{.status.active}/{.status.ready}/{.status.succeeded}/{.status.failed}/{.status.terminating}/{.status.completedIndexes}/{.status.failedIndexes}
    {range .status.conditions[*]}{.type}={.status},{.reason},{.message};{end}'''}
- {run: 'kubectl patch job task --type=merge -p ''{"spec":{"parallelism":0}}'''}
- {run: 'kubectl patch job task --type=merge -p ''{"spec":{"parallelism":9}}'''}
- {run: kubectl scale job task --replicas=2}
