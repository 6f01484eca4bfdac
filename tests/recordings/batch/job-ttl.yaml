title: A finished Job goes after its time to live
images: {'done:1': completes}
objects:
- apiVersion: batch/v1
  kind: Job
  metadata: {name: now}
  spec:
    ttlSecondsAfterFinished: 0
    template:
      spec:
        restartPolicy: Never
        containers:
        - {name: main, image: 'done:1'}
- apiVersion: batch/v1
  kind: Job
  metadata: {name: task}
  spec:
    ttlSecondsAfterFinished: 10
    template:
      spec:
        restartPolicy: Never
        containers:
        - {name: main, image: 'task:1'}
steps:
- exit: {pod: task-#1, code: 0}
- {wait: 12s}
