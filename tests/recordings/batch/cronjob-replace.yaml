title: Replace deletes the running Job, but not one made by hand
objects:
- apiVersion: batch/v1
  kind: CronJob
  metadata: {name: tick}
  spec:
    schedule: '@every 1m'
    concurrencyPolicy: Replace
    jobTemplate:
      spec:
        template:
          spec:
            restartPolicy: Never
            containers:
            - {name: main, image: 'task:1'}
steps:
- {run: kubectl create job manual --from=cronjob/tick}
- {wait: 65s}
- {wait: 60s}
