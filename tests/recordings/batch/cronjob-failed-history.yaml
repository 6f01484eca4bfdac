title: One failed Job is kept
images: {'crash:1': crashes}
objects:
- apiVersion: batch/v1
  kind: CronJob
  metadata: {name: tick}
  spec:
    schedule: 0 4 29 2 *
    timeZone: Asia/Seoul
    jobTemplate:
      spec:
        backoffLimit: 0
        template:
          spec:
            restartPolicy: Never
            containers:
            - {name: main, image: 'crash:1'}
steps:
- {run: kubectl create job a --from=cronjob/tick}
- {run: kubectl create job b --from=cronjob/tick}
- {run: kubectl get cj}
- {run: 'kubectl patch cronjob tick --type=merge -p ''{"spec":{"failedJobsHistoryLimit":0}}'''}
- {run: kubectl create job c --from=cronjob/tick}
- {run: kubectl delete cronjob tick --cascade=orphan}
