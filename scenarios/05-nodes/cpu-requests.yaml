title:
  en: CPU requests on a small node
  ko: 작은 노드와 CPU 요청
description:
  en: >
    The only node has two CPUs for pods, and runs the pod `ash`, which is idle. Say which pods
    exist after each command, who owns them, and their status.
  ko: >
    하나뿐인 노드에는 파드가 쓸 수 있는 CPU가 두 개 있고, 아무 일도 하지 않는 파드 `ash`가 실행
    중입니다. 각 명령 뒤에 어떤 파드가 있는지, 그 소유자와 상태를 답하세요.
tags: [replicaset, nodes, placement]
nodes:
  - {name: node-1, cpu: 2}
files:
  ash.yaml: |
    apiVersion: v1
    kind: Pod
    metadata:
      name: ash
    spec:
      containers:
        - name: nginx
          image: nginx:1.27
          resources:
            requests: {cpu: 800m}
  web.yaml: |
    apiVersion: apps/v1
    kind: ReplicaSet
    metadata:
      name: web
    spec:
      replicas: 4
      selector:
        matchLabels: {app: web}
      template:
        metadata:
          labels: {app: web}
        spec:
          containers:
            - name: nginx
              image: nginx:1.27
              resources:
                requests: {cpu: 500m}
objects: [ash.yaml]
steps:
  - id: create
    run: kubectl apply -f web.yaml
    ask: {points: 2, fields: [pods, owners, status, rejected]}
    allow: [catches-nothing] # tests a rule of the scheduler
    expect:
      pods:
        - {name: ash, owner: none, status: Running}
        - {name: web-*, count: 2, owner: ReplicaSet/web, status: Running}
        - {name: web-*, count: 2, owner: ReplicaSet/web, status: Pending}
    explanation:
      en: >
        The scheduler adds up requests, not use. `ash` leaves 1200m, which holds two pods of 500m.
        The other two stay `Pending`.
      ko: >
        스케줄러는 사용량이 아니라 요청량을 더합니다. `ash`를 빼면 1200m이 남아 500m짜리 파드 두
        개가 들어갑니다. 나머지 둘은 `Pending`으로 남습니다.

  - id: delete
    run: kubectl delete pod ash
    ask: {fields: [pods, owners, status, rejected]}
    expect:
      pods:
        - {name: web-*, count: 4, owner: ReplicaSet/web, status: Running, born: 1}
    explanation:
      en: >
        All 2000m are free for the ReplicaSet, which is exactly enough. The two waiting pods are
        scheduled.
      ko: >
        이제 2000m을 모두 레플리카셋의 파드가 쓸 수 있고, 네 개가 딱 맞게 들어갑니다. 기다리던 두
        파드가 스케줄링됩니다.
