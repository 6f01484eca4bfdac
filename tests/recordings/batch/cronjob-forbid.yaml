title: Forbid holds a run back until the Job before it ends
objects:
- apiVersion: batch/v1
  kind: CronJob
  metadata: {name: tick}
  spec:
    schedule: '@every 1m'
    concurrencyPolicy: Forbid
    jobTemplate:
      spec:
        template:
          spec:
            restartPolicy: Never
            containers:
            - {name: main, image: 'task:1'}
steps:
- {wait: 65s}
- {wait: 60s}
- exit: {pod: tick-#1-#1, code: 0}
- {run: 'kubectl get cronjob tick -o jsonpath=''{.status.active[*].name}'''}
