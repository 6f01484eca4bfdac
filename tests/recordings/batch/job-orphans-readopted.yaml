title: A new Job with the same manual selector counts an old success
objects:
- apiVersion: batch/v1
  kind: Job
  metadata: {name: task}
  spec:
    manualSelector: true
    selector:
      matchLabels: {app: x}
    parallelism: 2
    completions: 2
    template:
      metadata:
        labels: {app: x}
      spec:
        restartPolicy: Never
        containers:
        - {name: main, image: 'task:1'}
steps:
- exit: {pod: task-#1, code: 0}
- {run: kubectl delete job task --cascade=orphan}
- apply:
    apiVersion: batch/v1
    kind: Job
    metadata: {name: heir}
    spec:
      manualSelector: true
      selector:
        matchLabels: {app: x}
      parallelism: 3
      completions: 3
      template:
        metadata:
          labels: {app: x}
        spec:
          restartPolicy: Never
          containers:
          - {name: main, image: 'task:1'}
- {run: kubectl get jobs}
