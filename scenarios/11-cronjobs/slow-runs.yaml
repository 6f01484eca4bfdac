title:
  en: Three concurrency policies
  ko: 세 가지 동시성 정책
description:
  en: >
    Three CronJobs are created just after a full minute. Each is due every minute, but its task
    takes hours. Say which pods exist, and which Job owns each.
  ko: >
    분이 막 바뀐 직후에 크론잡 세 개를 만들었습니다. 모두 1분마다 실행될 예정이지만 작업은 몇
    시간이 걸립니다. 어떤 파드가 있고 어느 잡이 소유하는지 답하세요.
tags: [cronjob, job]
files:
  jobs.yaml: |
    apiVersion: batch/v1
    kind: CronJob
    metadata:
      name: ash
    spec:
      schedule: "* * * * *"
      jobTemplate:
        spec:
          template:
            spec:
              restartPolicy: Never
              containers:
                - name: task
                  image: task:1.0
    ---
    apiVersion: batch/v1
    kind: CronJob
    metadata:
      name: birch
    spec:
      schedule: "* * * * *"
      concurrencyPolicy: Forbid
      jobTemplate:
        spec:
          template:
            spec:
              restartPolicy: Never
              containers:
                - name: task
                  image: task:1.0
    ---
    apiVersion: batch/v1
    kind: CronJob
    metadata:
      name: cedar
    spec:
      schedule: "* * * * *"
      concurrencyPolicy: Replace
      jobTemplate:
        spec:
          template:
            spec:
              restartPolicy: Never
              containers:
                - name: task
                  image: task:1.0
objects: [jobs.yaml]
steps:
  - id: after-90-seconds
    wait: 90s
    ask: true
    allow: [catches-nothing] # sets up the next question
    expect:
      pods:
        - {name: ash-*, owner: Job/ash-#1}
        - {name: birch-*, owner: Job/birch-#1}
        - {name: cedar-*, owner: Job/cedar-#1}
    explanation:
      en: >
        Nothing was running at the first full minute, so the policy made no difference. Each
        CronJob started one Job.
      ko: >
        첫 예정 시각에는 실행 중인 잡이 없어 정책에 따른 차이가 없습니다. 크론잡마다 잡을 하나씩
        시작했습니다.

  - id: after-1-more-minute
    wait: 1m
    ask: {points: 3}
    expect:
      pods:
        - {name: ash-*, owner: Job/ash-#1}
        - {name: ash-*, owner: Job/ash-#2}
        - {name: birch-*, owner: Job/birch-#1}
        - {name: cedar-*, owner: Job/cedar-#2}
    explanation:
      en: >
        The default, `Allow`, starts a second Job beside the first. `Forbid` starts none while the
        first runs. `Replace` deletes the first and starts a new one.
      ko: >
        기본값인 `Allow`는 첫 잡을 둔 채 두 번째 잡을 시작합니다. `Forbid`는 첫 잡이 실행되는 동안
        새 잡을 시작하지 않습니다. `Replace`는 첫 잡을 삭제하고 새 잡을 시작합니다.
