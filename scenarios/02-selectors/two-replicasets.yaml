title:
  en: Two ReplicaSets, one selector
  ko: 셀렉터가 같은 두 레플리카셋
description:
  en: >
    The ReplicaSet `blue` is running. `green` has the same selector and the same template labels.
    Say which pods exist after each command, and who owns them.
  ko: >
    레플리카셋 `blue`가 실행 중입니다. `green`은 셀렉터와 템플릿의 레이블이 `blue`와 같습니다. 각
    명령 뒤에 어떤 파드가 있고 소유자는 무엇인지 답하세요.
tags: [replicaset, ownership]
files:
  blue.yaml: |
    apiVersion: apps/v1
    kind: ReplicaSet
    metadata:
      name: blue
    spec:
      replicas: 2
      selector:
        matchLabels: {app: web}
      template:
        metadata:
          labels: {app: web}
        spec:
          containers:
            - name: nginx
              image: nginx:1.27
  green.yaml: |
    apiVersion: apps/v1
    kind: ReplicaSet
    metadata:
      name: green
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
objects: [blue.yaml]
steps:
  - id: create
    run: kubectl apply -f green.yaml
    ask: {points: 2}
    expect:
      pods:
        - {name: blue-*, count: 2, owner: ReplicaSet/blue}
        - {name: green-*, count: 3, owner: ReplicaSet/green}
    explanation:
      en: >
        A pod has at most one controller. `green` may neither take nor count the pods of `blue`,
        so it makes three of its own. Nothing stops two selectors from overlapping.
      ko: >
        파드의 컨트롤러는 많아야 하나입니다. `green`은 `blue`의 파드를 가져오지도 세지도 못하므로
        자기 파드 세 개를 만듭니다. 셀렉터가 겹치는 것 자체는 막지 않습니다.

  - id: delete
    run: kubectl delete replicaset blue
    ask: true
    expect:
      pods:
        - {name: green-*, count: 3, owner: ReplicaSet/green, born: 1}
    explanation:
      en: >
        The pods of `blue` are deleted with it. They still name `blue` as their controller, so
        `green` never adopts them.
      ko: >
        `blue`의 파드는 `blue`와 함께 삭제됩니다. 끝까지 `blue`를 컨트롤러로 가리키므로 `green`이
        입양하지 않습니다.
