title:
  en: Deleting with --cascade
  ko: "--cascade로 삭제하기"
description:
  en: >
    A ReplicationController runs three pods. You delete it with one value of `--cascade`, create
    it again, and delete it with another. Say which pods exist after each command, and who owns
    them.
  ko: >
    레플리케이션 컨트롤러가 파드 세 개를 실행하고 있습니다. `--cascade`에 값을 주어 삭제하고, 다시
    만든 다음, 다른 값으로 삭제합니다. 각 명령 뒤에 어떤 파드가 있고 소유자는 무엇인지 답하세요.
tags: [replicationcontroller, ownership]
files:
  web.yaml: |
    apiVersion: v1
    kind: ReplicationController
    metadata:
      name: web
    spec:
      replicas: 3
      selector: {app: web}
      template:
        metadata:
          labels: {app: web}
        spec:
          containers:
            - name: nginx
              image: nginx:1.27
objects: [web.yaml]
steps:
  - id: first-delete
    run: kubectl delete rc web --cascade=false
    ask: {points: 2}
    allow: [deprecated] # that is the lesson
    expect:
      pods:
        - {name: web-*, count: 3, owner: none, born: 0}
      workloads: []
    explanation:
      en: >
        The controller is deleted and its pods keep running, without an owner. `--cascade=false`
        is a deprecated spelling of `--cascade=orphan`: it works, with a warning.
      ko: >
        컨트롤러만 삭제되고 파드는 소유자 없이 계속 실행됩니다. `--cascade=false`는
        `--cascade=orphan`의 사용 중단된 표기로, 경고가 나오지만 동작합니다.

  - id: delete-pod
    run: kubectl delete pod web-#any
    ask: true
    expect:
      pods:
        - {name: web-*, count: 2, owner: none}
    explanation:
      en: >
        Nothing keeps the count any more, so the pod is not replaced.
      ko: >
        파드 수를 유지하는 컨트롤러가 없으므로 대체 파드가 생기지 않습니다.

  - id: create
    run: kubectl apply -f web.yaml
    ask: {points: 2}
    expect:
      pods:
        - {name: web-*, count: 2, owner: ReplicationController/web, born: 0}
        - {name: web-*, owner: ReplicationController/web, born: 3}
    explanation:
      en: >
        The new controller adopts the two pods that match its selector, and makes one.
      ko: >
        새 컨트롤러가 셀렉터와 일치하는 파드 두 개를 입양하고 하나를 만듭니다.

  - id: second-delete
    run: kubectl delete rc web --cascade=foreground
    ask: true
    expect:
      pods: []
      workloads: []
    explanation:
      en: >
        `foreground` deletes the pods first and the controller after them. The default,
        `background`, does it the other way round. Both end with no pods.
      ko: >
        `foreground`는 파드를 먼저, 컨트롤러를 나중에 삭제합니다. 기본값인 `background`는 순서가
        반대입니다. 어느 쪽이든 파드는 남지 않습니다.
