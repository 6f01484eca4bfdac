title: Only the latest finished Job is kept
images: {'done:1': completes}
objects:
- apiVersion: batch/v1
  kind: CronJob
  metadata: {name: tick}
  spec:
    schedule: '@every 1m'
    successfulJobsHistoryLimit: 1
    jobTemplate:
      spec:
        completions: 2
        template:
          spec:
            restartPolicy: Never
            containers:
            - {name: main, image: 'done:1'}
steps:
- {wait: 125s}
- {run: kubectl label pod tick-#2-#1 seen=yes}
- {run: kubectl describe job tick-#2}
