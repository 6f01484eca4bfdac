title:
  en: Scaling down with a failing probe
  ko: 프로브가 실패할 때 스케일 다운하기
description:
  en: >
    A ReplicaSet with one replica has adopted the pod `ash`. A minute later you scale it up. Then
    a readiness probe starts to fail, and you scale it down. Say which pods exist.
  ko: >
    레플리카가 하나인 레플리카셋이 파드 `ash`를 입양했습니다. 1분 뒤에 스케일 업하고, 준비성
    프로브 하나가 실패하기 시작한 다음 스케일 다운합니다. 어떤 파드가 있는지 답하세요.
tags: [replicaset, scale-down]
files:
  ash.yaml: |
    apiVersion: v1
    kind: Pod
    metadata:
      name: ash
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
      replicas: 1
      selector:
        matchLabels: {app: web}
      template:
        metadata:
          labels: {app: web}
        spec:
          containers:
            - name: nginx
              image: nginx:1.27
objects: [ash.yaml, web.yaml]
steps:
  - wait: 1m

  - id: up
    run: kubectl scale replicaset web --replicas=3
    ask: true
    expect:
      pods:
        - {name: ash, owner: ReplicaSet/web}
        - {name: web-*, count: 2, owner: ReplicaSet/web}
    explanation:
      en: >
        `ash` counts as one of the three, so two pods are added.
      ko: >
        `ash`도 세 개 중 하나로 세므로 파드 두 개가 추가됩니다.

  - unready: ash

  - id: down
    run: kubectl scale replicaset web --replicas=2
    ask: {points: 2}
    expect:
      pods:
        - {name: web-*, count: 2, owner: ReplicaSet/web, born: 2}
    explanation:
      en: >
        Readiness is compared before age. `ash` is by far the oldest pod, but it is the only one
        that is not ready, so it goes.
      ko: >
        나이보다 준비 상태를 먼저 비교합니다. `ash`는 가장 오래된 파드지만 혼자만 준비되지
        않았으므로 삭제됩니다.
