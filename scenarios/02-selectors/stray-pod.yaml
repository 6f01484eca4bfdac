title:
  en: A pod that was there first
  ko: 먼저 와 있던 파드
description:
  en: >
    The pod `stray` is running. You create a ReplicaSet, and later change the pod's label twice.
    Say which pods exist after each command, and who owns them.
  ko: >
    파드 `stray`가 실행 중입니다. 레플리카셋을 만들고, 그 뒤에 이 파드의 레이블을 두 번 바꿉니다.
    각 명령 뒤에 어떤 파드가 있고 소유자는 무엇인지 답하세요.
tags: [replicaset, ownership]
files:
  stray.yaml: |
    apiVersion: v1
    kind: Pod
    metadata:
      name: stray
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
objects: [stray.yaml]
steps:
  - id: create
    run: kubectl apply -f web.yaml
    ask: {points: 2}
    expect:
      pods:
        - {name: stray, owner: ReplicaSet/web}
        - {name: web-*, count: 2, owner: ReplicaSet/web}
    explanation:
      en: >
        A ReplicaSet claims every pod that matches its selector and has no controller, whoever
        made it. It adopts `stray` and makes only two more.
      ko: >
        레플리카셋은 셀렉터와 일치하고 컨트롤러가 없는 파드라면 누가 만들었든 소유합니다.
        `stray`를 입양하고 두 개만 더 만듭니다.

  - run: kubectl describe pod stray
    expect:
      output: ReplicaSet/web

  - id: edit-label
    run: kubectl edit pod stray
    edit: {metadata: {labels: {app: other}}}
    ask: {points: 2}
    expect:
      pods:
        - {name: stray, owner: none, labels: {app: other}}
        - {name: web-*, count: 3, owner: ReplicaSet/web}
    explanation:
      en: >
        Ownership lasts only while the labels match. The ReplicaSet releases `stray`, which keeps
        running, and makes a pod to fill the gap. `kubectl describe` now prints no `Controlled By`
        line at all for `stray`.
      ko: >
        소유 관계는 레이블이 일치하는 동안만 유지됩니다. 레플리카셋은 `stray`를 놓아주고 빈자리를
        채울 파드를 만듭니다. `stray`는 계속 실행되며, 이제 `kubectl describe`에 `Controlled By`
        줄이 아예 나오지 않습니다.

  - run: kubectl describe pod stray

  - id: scale
    run: kubectl scale replicaset web --replicas=0
    ask: true
    expect:
      pods:
        - {name: stray, owner: none}
    explanation:
      en: >
        The ReplicaSet deletes its own three pods. `stray` is no longer one of them.
      ko: >
        레플리카셋은 자기 파드 세 개를 삭제합니다. `stray`는 이제 거기에 속하지 않습니다.

  - id: label
    run: kubectl label pod stray app=web --overwrite
    ask: {points: 2}
    expect:
      pods: []
    explanation:
      en: >
        `stray` matches again and is adopted again. The ReplicaSet wants no pods, so it deletes
        it.
      ko: >
        `stray`가 다시 일치하므로 다시 입양됩니다. 레플리카셋이 원하는 파드는 0개이므로 이 파드를
        삭제합니다.
