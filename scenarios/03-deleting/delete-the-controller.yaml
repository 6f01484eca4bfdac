title:
  en: Deleting a ReplicaSet
  ko: 레플리카셋 삭제하기
description:
  en: >
    Two pods were started by hand, and then a ReplicaSet. You delete the ReplicaSet, and then a
    pod. Say which pods exist after each command, and who owns them.
  ko: >
    파드 두 개를 직접 실행한 뒤 레플리카셋을 만들었습니다. 레플리카셋을 삭제하고, 이어서 파드
    하나를 삭제합니다. 각 명령 뒤에 어떤 파드가 있고 소유자는 무엇인지 답하세요.
tags: [replicaset, ownership]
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
      labels: {app: db}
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
objects: [pods.yaml, web.yaml]
steps:
  - run: kubectl get pods --show-labels
    expect:
      pods:
        - {name: ash, owner: ReplicaSet/web}
        - {name: birch, owner: none}
        - {name: web-*, count: 2, owner: ReplicaSet/web}

  - id: delete-replicaset
    run: kubectl delete -f web.yaml
    ask: {points: 2}
    expect:
      pods:
        - {name: birch, owner: none}
      workloads: []
    explanation:
      en: >
        The garbage collector deletes every pod whose owner is gone. That includes `ash`: the
        ReplicaSet did not make it, but had adopted it.
      ko: >
        가비지 수집기는 소유자가 사라진 파드를 모두 삭제합니다. `ash`도 레플리카셋이 만들지는
        않았지만 입양했으므로 함께 삭제됩니다.

  - id: delete-pod
    run: kubectl delete pod birch
    ask: true
    expect:
      pods: []
    explanation:
      en: >
        No controller counts `birch`, so nothing replaces it.
      ko: >
        `birch`를 세는 컨트롤러가 없으므로 대체 파드가 생기지 않습니다.
