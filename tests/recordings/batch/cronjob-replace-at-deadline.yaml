title: Replace is quicker than a deadline at the same moment
objects:
- apiVersion: batch/v1
  kind: CronJob
  metadata: {name: tick}
  spec:
    schedule: '@every 1m'
    concurrencyPolicy: Replace
    jobTemplate:
      spec:
        activeDeadlineSeconds: 60
        template:
          spec:
            restartPolicy: Never
            containers:
            - {name: main, image: 'task:1'}
steps:
- {wait: 130s}
