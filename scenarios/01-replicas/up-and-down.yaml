title:
  en: Scaling up, then down
  ko: 스케일 업한 뒤 스케일 다운하기
description:
  en: >
    A ReplicaSet has adopted two pods, `ash` and `birch`. A minute later you scale it up, and a
    few seconds after that you scale it down. Say which pods exist.
  ko: >
    레플리카셋이 파드 `ash`와 `birch`를 입양했습니다. 1분 뒤에 스케일 업하고, 다시 몇 초 뒤에
    스케일 다운합니다. 어떤 파드가 있는지 답하세요.
tags: [replicaset, scale-down]
files:
  pods.yaml: |
    apiVersion: v1
    kind: Pod
    metadata:
      name: ash
      labels: {app: web}
    spec:
      containers:
        - name: nginx
          image: nginx:1.27
    ---
    apiVersion: v1
    kind: Pod
    metadata:
      name: birch
      labels: {app: web}
    spec:
      containers:
        - name: nginx
          image: nginx:1.27
  web.yaml: |
    apiVersion: apps/v1
    kind: ReplicaSet
    metadata:
      name: web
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
objects: [pods.yaml, web.yaml]
steps:
  - wait: 1m

  - id: up
    run: kubectl scale replicaset web --replicas=4
    ask: true
    expect:
      pods:
        - {name: ash, owner: ReplicaSet/web}
        - {name: birch, owner: ReplicaSet/web}
        - {name: web-*, count: 2, owner: ReplicaSet/web}
    explanation:
      en: >
        The two adopted pods count, so only two are added.
      ko: >
        입양한 두 파드도 세므로 두 개만 추가됩니다.

  - id: down
    run: kubectl scale replicaset web --replicas=2
    ask: {points: 2}
    expect:
      pods:
        - {name: ash, owner: ReplicaSet/web}
        - {name: birch, owner: ReplicaSet/web}
    explanation:
      en: >
        All four pods are ready and on one node, so age decides: those that have been ready for a
        much shorter time go first. It does not matter that the ReplicaSet made them itself and
        only adopted the others.
      ko: >
        네 파드 모두 준비 상태이고 같은 노드에 있으므로 나이로 정합니다. 준비 상태로 지낸 시간이
        훨씬 짧은 파드부터 삭제됩니다. 레플리카셋이 직접 만들었는지 입양했는지는 상관없습니다.
