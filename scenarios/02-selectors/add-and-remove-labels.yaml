title:
  en: Adding and removing a pod's labels
  ko: 파드의 레이블 추가하고 제거하기
description:
  en: >
    A ReplicaSet runs three pods. You add a label to all of them, remove one label from one of
    them, and delete the ReplicaSet. Say which pods exist, and who owns them.
  ko: >
    레플리카셋이 파드 세 개를 실행하고 있습니다. 모든 파드에 레이블을 추가하고, 한 파드에서 레이블
    하나를 제거한 다음, 레플리카셋을 삭제합니다. 어떤 파드가 있고 소유자는 무엇인지 답하세요.
tags: [replicaset, ownership]
files:
  web.yaml: |
    apiVersion: apps/v1
    kind: ReplicaSet
    metadata:
      name: web
    spec:
      replicas: 3
      selector:
        matchLabels: {app: web}
      template:
        metadata:
          labels: {app: web}
        spec:
          containers:
            - name: nginx
              image: nginx:1.27
objects: [web.yaml]
steps:
  - id: add
    run: kubectl label pods --all debug=on
    ask: true
    expect:
      pods:
        - {name: web-*, count: 3, owner: ReplicaSet/web, labels: {app: web, debug: "on"}, born: 0}
    explanation:
      en: >
        A pod matches when it has the labels that the selector asks for. Further labels make no
        difference.
      ko: >
        셀렉터가 요구하는 레이블만 있으면 파드는 일치합니다. 레이블이 더 있어도 달라지지 않습니다.

  - id: remove
    run: kubectl label pod web-#any app-
    ask: {points: 2}
    expect:
      pods:
        - {name: web-*, owner: none, born: 0}
        - {name: web-*, count: 2, owner: ReplicaSet/web, born: 0}
        - {name: web-*, owner: ReplicaSet/web, born: 2}
    explanation:
      en: >
        Without `app` the pod no longer matches. It is released, not deleted, and a replacement is
        made. This is how to take a faulty pod out of service and still inspect it.
      ko: >
        `app`이 없는 파드는 더는 일치하지 않습니다. 이 파드는 삭제되지 않고 소유 관계만 해제되며,
        대체 파드가 생깁니다. 문제가 있는 파드를 서비스에서 빼 놓고 살펴볼 때 쓰는 방법입니다.

  - run: kubectl get pods --show-labels

  - id: delete
    run: kubectl delete replicaset web
    ask: {points: 2}
    expect:
      pods:
        - {name: web-*, owner: none, born: 0}
      workloads: []
    explanation:
      en: >
        Deletion follows owner references, not names. The released pod is still called `web-…`,
        but it has no owner and stays.
      ko: >
        삭제는 이름이 아니라 소유자 참조를 따라갑니다. 해제된 파드는 이름이 여전히 `web-…`이지만
        소유자가 없으므로 남습니다.
