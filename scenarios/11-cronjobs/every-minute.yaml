title:
  en: A CronJob that runs every minute
  ko: 1분마다 실행되는 크론잡
description:
  en: >
    You create a CronJob just after a full minute. Its image succeeds at once. At each question,
    list the pods that `kubectl get pods` shows, and who owns each one directly.
  ko: >
    분이 막 바뀐 직후에 크론잡을 만듭니다. 이미지는 시작하자마자 성공합니다. 문제마다 `kubectl get
    pods`에 보이는 파드와 각 파드를 직접 소유한 것을 답하세요.
tags: [cronjob, job]
images:
  "task:quick": completes
files:
  tick.yaml: |
    apiVersion: batch/v1
    kind: CronJob
    metadata:
      name: tick
    spec:
      schedule: "* * * * *"
      successfulJobsHistoryLimit: 2
      jobTemplate:
        spec:
          template:
            spec:
              restartPolicy: Never
              containers:
                - name: task
                  image: task:quick
steps:
  - id: create
    run: kubectl apply -f tick.yaml
    ask: true
    allow: [catches-nothing] # tests the schedule
    expect:
      pods: []
    explanation:
      en: >
        A CronJob does not run when it is created. It waits for the next time on its schedule.
      ko: >
        크론잡은 만들자마자 실행되지 않습니다. 스케줄의 다음 시각을 기다립니다.

  - id: after-90-seconds
    wait: 90s
    ask: {fields: [pods, owners, status]}
    allow: [catches-nothing] # tests the schedule
    expect:
      pods:
        - {name: tick-*, owner: Job/tick-#1, status: Completed}
    explanation:
      en: >
        The schedule has come due once. The CronJob made a Job, and that Job made and owns the
        pod.
      ko: >
        예정된 시각이 한 번 지났습니다. 크론잡이 잡을 만들었고, 그 잡이 파드를 만들어 소유합니다.

  - id: after-2-more-minutes
    wait: 2m
    ask: {points: 2, fields: [pods, owners, status]}
    expect:
      pods:
        - {name: tick-*, owner: Job/tick-#2, status: Completed}
        - {name: tick-*, owner: Job/tick-#3, status: Completed}
    explanation:
      en: >
        Three Jobs have run, and the history keeps two. The oldest was deleted, and its pod with
        it.
      ko: >
        잡이 세 번 실행되었고 기록은 두 개만 남깁니다. 가장 오래된 잡이 파드와 함께
        삭제되었습니다.
