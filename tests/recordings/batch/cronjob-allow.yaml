title: Runs overlap, and their pods can be picked by Job
objects:
- apiVersion: batch/v1
  kind: CronJob
  metadata: {name: tick}
  spec:
    schedule: '@every 1m'
    jobTemplate:
      spec:
        template:
          spec:
            restartPolicy: Never
            containers:
            - {name: main, image: 'task:1'}
steps:
- {wait: 125s}
- {run: kubectl label pod tick-#1-#1 seen=yes}
- {run: kubectl delete pods -l job-name=tick-#2}
- {wait: 11s}
- {run: kubectl label job tick-#2 seen=yes}
- {run: kubectl delete job tick-#1}
- {run: kubectl delete cronjob tick --cascade=foreground}
