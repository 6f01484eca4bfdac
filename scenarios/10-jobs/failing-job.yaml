title:
  en: A Job whose container fails
  ko: 컨테이너가 실패하는 잡
description:
  en: >
    The image `task:broken` exits with code 1 as soon as it starts. At each question, list the
    pods that `kubectl get pods` shows, with their owners.
  ko: >
    `task:broken` 이미지는 시작하자마자 코드 1로 종료됩니다. 문제마다 `kubectl get pods`에 보이는
    파드와 소유자를 답하세요.
tags: [job]
images:
  "task:broken": crashes
files:
  task.yaml: |
    apiVersion: batch/v1
    kind: Job
    metadata:
      name: task
    spec:
      backoffLimit: 2
      template:
        spec:
          restartPolicy: Never
          containers:
            - name: task
              image: task:broken
steps:
  - run: kubectl apply -f task.yaml

  - id: after-2-minutes
    wait: 2m
    ask: {points: 2}
    allow: [catches-nothing] # tests how retries are counted
    expect:
      pods:
        - {name: task-*, count: 3, owner: Job/task, status: Error}
    explanation:
      en: >
        Under `restartPolicy: Never` each try is a new pod. `backoffLimit: 2` allows two retries,
        with pauses of 10 and 20 seconds, so three failed pods remain and the Job has failed.
      ko: >
        `restartPolicy: Never`에서는 시도할 때마다 새 파드를 만듭니다. `backoffLimit: 2`는
        재시도를 두 번(10초 뒤, 다시 20초 뒤) 허용하므로 실패한 파드 세 개가 남고 잡은 실패합니다.

  - id: delete
    run: kubectl delete pods --all
    ask: true
    expect:
      pods: []
    explanation:
      en: >
        The failure is recorded in the Job's status. Deleting the pods does not make it try again.
      ko: >
        실패는 잡의 상태에 기록되어 있습니다. 파드를 삭제해도 다시 시도하지 않습니다.
