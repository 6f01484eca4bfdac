title:
  en: Completions and parallelism
  ko: 잡의 완료 수와 병렬성
description:
  en: >
    You create a Job, and its pods succeed one after another. Each time, list the pods that
    `kubectl get pods` shows, with their owners and status.
  ko: >
    잡을 만들면 그 파드가 차례로 성공합니다. 그때마다 `kubectl get pods`에 보이는 파드와 그
    소유자, 상태를 답하세요.
tags: [job]
files:
  task.yaml: |
    apiVersion: batch/v1
    kind: Job
    metadata:
      name: task
    spec:
      completions: 3
      parallelism: 2
      template:
        spec:
          restartPolicy: Never
          containers:
            - name: task
              image: task:1.0
steps:
  - id: create
    run: kubectl apply -f task.yaml
    ask: {fields: [pods, owners, status, rejected]}
    allow: [catches-nothing] # tests how a Job counts
    expect:
      pods:
        - {name: task-*, count: 2, owner: Job/task, status: Running}
    explanation:
      en: >
        Three pods must succeed, but `parallelism` lets only two run at once.
      ko: >
        파드 세 개가 성공해야 하지만 `parallelism` 때문에 한 번에 두 개만 실행됩니다.

  - id: first-exit
    exit: {pod: task-#any, code: 0}
    ask: {fields: [pods, owners, status]}
    allow: [catches-nothing] # tests how a Job counts
    expect:
      pods:
        - {name: task-*, owner: Job/task, status: Completed}
        - {name: task-*, count: 2, owner: Job/task, status: Running}
    explanation:
      en: >
        The finished pod stays in the list. Two successes are still needed, so a third pod starts.
      ko: >
        끝난 파드는 목록에 남습니다. 아직 두 번 더 성공해야 하므로 세 번째 파드가 시작됩니다.

  - id: second-exit
    exit: {pod: task-#any, code: 0}
    ask: {points: 2, fields: [pods, owners, status]}
    allow: [catches-nothing] # tests how a Job counts
    expect:
      pods:
        - {name: task-*, count: 2, owner: Job/task, status: Completed}
        - {name: task-*, owner: Job/task, status: Running}
    explanation:
      en: >
        One success is missing and one pod is working on it. A Job never runs more pods than it
        still needs.
      ko: >
        남은 성공은 한 번이고 파드 하나가 이미 실행 중입니다. 잡은 남은 횟수보다 많은 파드를
        실행하지 않습니다.

  - id: third-exit
    exit: {pod: task-#any, code: 0}
    ask: {fields: [pods, owners, status]}
    expect:
      pods:
        - {name: task-*, count: 3, owner: Job/task, status: Completed}
    explanation:
      en: >
        The Job is complete and starts nothing more. Its pods are kept, so that you can read their
        logs.
      ko: >
        잡이 완료되어 더는 파드를 만들지 않습니다. 로그를 볼 수 있도록 파드는 남겨 둡니다.
