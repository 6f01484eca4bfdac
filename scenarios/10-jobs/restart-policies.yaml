title:
  en: Jobs and restartPolicy
  ko: 잡과 restartPolicy
description:
  en: >
    Two Jobs differ in their `restartPolicy`. Later, a container exits twice. Say whether the
    first command is refused, and which pods exist at each question.
  ko: >
    두 잡은 `restartPolicy`가 다릅니다. 그 뒤 컨테이너가 두 번 종료됩니다. 첫 명령이 거부되는지,
    문제마다 어떤 파드가 있는지 답하세요.
tags: [job, validation]
files:
  ash.yaml: |
    apiVersion: batch/v1
    kind: Job
    metadata:
      name: ash
    spec:
      template:
        spec:
          containers:
            - name: task
              image: task:1.0
  birch.yaml: |
    apiVersion: batch/v1
    kind: Job
    metadata:
      name: birch
    spec:
      template:
        spec:
          restartPolicy: OnFailure
          containers:
            - name: task
              image: task:1.0
steps:
  - id: ash
    run: kubectl apply -f ash.yaml
    ask: true
    allow: [catches-nothing] # tests `restartPolicy`
    expect:
      rejected: true
      pods: []
    explanation:
      en: >
        Refused. A pod's default is `Always`, under which it could never finish. A Job must state
        `Never` or `OnFailure`.
      ko: >
        거부됩니다. 파드의 기본값인 `Always`로는 파드가 끝날 수 없습니다. 잡에는 `Never`나
        `OnFailure`를 적어야 합니다.

  - run: kubectl apply -f birch.yaml

  - id: first-exit
    exit: {pod: birch-#any, code: 1}
    ask: {points: 2, fields: [pods, owners, born]}
    allow: [catches-nothing] # tests `restartPolicy`
    expect:
      pods:
        - {name: birch-*, owner: Job/birch, born: 2}
    explanation:
      en: >
        Under `OnFailure` the kubelet restarts the container in the same pod. The Job makes no
        second pod.
      ko: >
        `OnFailure`에서는 kubelet이 같은 파드 안에서 컨테이너를 재시작합니다. 잡은 두 번째 파드를
        만들지 않습니다.

  - id: second-exit
    exit: {pod: birch-#any, code: 0}
    ask: {fields: [pods, owners, status]}
    expect:
      pods:
        - {name: birch-*, owner: Job/birch, status: Completed, born: 2}
    explanation:
      en: >
        Code 0 is a success, so the container is not restarted. The pod and the Job are complete.
      ko: >
        코드 0은 성공이므로 컨테이너가 재시작되지 않습니다. 파드와 잡이 완료됩니다.
