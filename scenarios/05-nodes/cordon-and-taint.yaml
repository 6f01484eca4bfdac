title:
  en: Cordoning and tainting the only node
  ko: 하나뿐인 노드를 차단하고 테인트 걸기
description:
  en: >
    The cluster has one node. It runs a ReplicaSet's two pods, and one pod that was started by
    hand. Say which pods exist after each command, who owns them, and whether they run.
  ko: >
    노드가 하나인 클러스터에서 레플리카셋의 파드 두 개와 직접 실행한 파드 하나가 실행 중입니다. 각
    명령 뒤에 어떤 파드가 있고 소유자는 무엇인지, 실행 중인지 답하세요.
tags: [replicaset, nodes]
nodes: [node-1]
files:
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
  alone.yaml: |
    apiVersion: v1
    kind: Pod
    metadata:
      name: alone
      labels: {app: tool}
    spec:
      containers:
        - name: nginx
          image: nginx:1.27
objects: [web.yaml, alone.yaml]
steps:
  - id: cordon
    run: kubectl cordon node-1
    ask: {fields: [pods, owners, status, rejected]}
    expect:
      pods:
        - {name: alone, owner: none, status: Running}
        - {name: web-*, count: 2, owner: ReplicaSet/web, status: Running, born: 0}
    explanation:
      en: >
        Cordoning keeps new pods off a node. Those already there are not touched.
      ko: >
        차단(cordon)은 새 파드가 노드에 배치되는 것만 막습니다. 이미 있는 파드는 그대로입니다.

  - id: taint
    run: kubectl taint node node-1 repair=disk:NoExecute
    ask: {points: 2, fields: [pods, owners, status, rejected]}
    expect:
      pods:
        - {name: web-*, count: 2, owner: ReplicaSet/web, status: Pending, node: none, born: 2}
    explanation:
      en: >
        `NoExecute` also removes the running pods that do not tolerate it. The ReplicaSet makes
        two new ones, which have nowhere to go. Nothing replaces `alone`.
      ko: >
        `NoExecute`는 톨러레이션이 없는 실행 중인 파드까지 축출합니다. 레플리카셋이 새 파드 두
        개를 만들지만 갈 노드가 없습니다. `alone`은 대체되지 않습니다.

  - id: remove-taint
    run: kubectl taint node node-1 repair-
    ask: {fields: [pods, owners, status, rejected]}
    expect:
      pods:
        - {name: web-*, count: 2, owner: ReplicaSet/web, status: Pending, born: 2}
    explanation:
      en: >
        The node is still cordoned, so the pods go on waiting.
      ko: >
        노드가 아직 차단되어 있으므로 파드는 계속 기다립니다.

  - id: uncordon
    run: kubectl uncordon node-1
    ask: {fields: [pods, owners, status, rejected]}
    expect:
      pods:
        - {name: web-*, count: 2, owner: ReplicaSet/web, status: Running, node: node-1, born: 2}
    explanation:
      en: >
        The scheduler places the two waiting pods. `alone` does not come back.
      ko: >
        스케줄러가 기다리던 파드 두 개를 배치합니다. `alone`은 돌아오지 않습니다.
