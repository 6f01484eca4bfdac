title:
  en: A NoSchedule taint and a toleration
  ko: NoSchedule 테인트와 톨러레이션
description:
  en: >
    The only node runs one pod of the ReplicaSet `web`. You taint the node, and then ask for more
    pods. Say which pods exist after each command, who owns them, and their status.
  ko: >
    하나뿐인 노드에서 레플리카셋 `web`의 파드 하나가 실행 중입니다. 노드에 테인트를 건 뒤 파드를
    더 요청합니다. 각 명령 뒤에 어떤 파드가 있는지, 그 소유자와 상태를 답하세요.
tags: [replicaset, nodes, placement]
nodes: [node-1]
files:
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
  trainer.yaml: |
    apiVersion: apps/v1
    kind: ReplicaSet
    metadata:
      name: trainer
    spec:
      replicas: 1
      selector:
        matchLabels: {app: trainer}
      template:
        metadata:
          labels: {app: trainer}
        spec:
          containers:
            - name: nginx
              image: nginx:1.27
          tolerations:
            - {key: gpu, operator: Exists, effect: NoSchedule}
objects: [web.yaml]
steps:
  - id: taint
    run: kubectl taint node node-1 gpu=only:NoSchedule
    ask: {fields: [pods, owners, status, rejected]}
    expect:
      pods:
        - {name: web-*, owner: ReplicaSet/web, status: Running, born: 0}
    explanation:
      en: >
        `NoSchedule` matters only when a pod is scheduled. The pod that is already there keeps
        running.
      ko: >
        `NoSchedule`은 파드를 스케줄링할 때만 적용됩니다. 이미 있는 파드는 계속 실행됩니다.

  - id: scale
    run: kubectl scale replicaset web --replicas=2
    ask: {fields: [pods, owners, status, rejected]}
    expect:
      pods:
        - {name: web-*, owner: ReplicaSet/web, status: Running}
        - {name: web-*, owner: ReplicaSet/web, status: Pending}
    explanation:
      en: >
        The second pod is made, but it does not tolerate the taint and there is no other node, so
        it stays `Pending`.
      ko: >
        두 번째 파드는 만들어지지만 톨러레이션이 없고 다른 노드도 없으므로 `Pending`으로 남습니다.

  - id: create
    run: kubectl apply -f trainer.yaml
    ask: {fields: [pods, owners, status, rejected]}
    expect:
      pods:
        - {name: trainer-*, owner: ReplicaSet/trainer, status: Running}
        - {name: web-*, owner: ReplicaSet/web, status: Running}
        - {name: web-*, owner: ReplicaSet/web, status: Pending}
    explanation:
      en: >
        `trainer` tolerates the key `gpu` with any value, so it is scheduled. The waiting pod of
        `web` does not hold it up.
      ko: >
        `trainer`에는 값과 상관없이 키 `gpu`를 허용하는 톨러레이션이 있으므로 스케줄링됩니다. 먼저
        기다리던 `web`의 파드가 이를 막지는 않습니다.
