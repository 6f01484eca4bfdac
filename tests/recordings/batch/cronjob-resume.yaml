title: The latest missed run is made up for, unless it is too late
images: {'done:1': completes}
objects:
- apiVersion: batch/v1
  kind: CronJob
  metadata: {name: tick}
  spec:
    schedule: '@every 1m'
    suspend: true
    jobTemplate:
      spec:
        template:
          spec:
            restartPolicy: Never
            containers:
            - {name: main, image: 'done:1'}
- apiVersion: batch/v1
  kind: CronJob
  metadata: {name: late}
  spec:
    schedule: '@every 1m'
    suspend: true
    startingDeadlineSeconds: 10
    jobTemplate:
      spec:
        template:
          spec:
            restartPolicy: Never
            containers:
            - {name: main, image: 'task:1'}
steps:
- {wait: 135s}
- {run: 'kubectl patch cronjob tick --type=merge -p ''{"spec":{"suspend":false}}'''}
- {run: 'kubectl patch cronjob late --type=merge -p ''{"spec":{"suspend":false}}'''}
