title:
  en: A quota on pods
  ko: 파드 수에 건 리소스 쿼터
description:
  en: >
    The namespace has a ResourceQuota, and the pod `ash` is running. Say whether each command is
    refused, which pods exist, and who owns them.
  ko: >
    네임스페이스에 리소스 쿼터가 있고 파드 `ash`가 실행 중입니다. 각 명령이 거부되는지, 어떤
    파드가 있고 소유자는 무엇인지 답하세요.
tags: [replicaset, quota]
files:
  quota.yaml: |
    apiVersion: v1
    kind: ResourceQuota
    metadata:
      name: small
    spec:
      hard: {pods: "3"}
  ash.yaml: |
    apiVersion: v1
    kind: Pod
    metadata:
      name: ash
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
objects: [quota.yaml, ash.yaml]
steps:
  - id: create
    run: kubectl apply -f web.yaml
    ask: {points: 2}
    allow: [catches-nothing] # tests admission
    expect:
      pods:
        - {name: ash, owner: none}
        - {name: web-*, count: 2, owner: ReplicaSet/web}
    explanation:
      en: >
        The ReplicaSet is accepted, since the quota counts pods. Its third pod is refused: it is
        not `Pending`, it does not exist. Look for `FailedCreate` in the ReplicaSet's events.
      ko: >
        쿼터는 파드를 세므로 레플리카셋 자체는 받아들여집니다. 세 번째 파드는 생성이 거부되어
        `Pending`이 되는 것이 아니라 아예 생기지 않습니다. 레플리카셋의 이벤트에서
        `FailedCreate`를 볼 수 있습니다.

  - id: run
    run: kubectl run birch --image=nginx:1.27
    ask: true
    allow: [catches-nothing] # tests admission
    expect:
      rejected: true
      pods:
        - {name: ash, owner: none}
        - {name: web-*, count: 2, owner: ReplicaSet/web}
    explanation:
      en: >
        Refused. This time you ask for the pod yourself, so you see the error.
      ko: >
        거부됩니다. 이번에는 파드를 직접 요청했으므로 오류가 바로 보입니다.

  - id: delete
    run: kubectl delete pod ash
    ask: {points: 2}
    expect:
      pods:
        - {name: web-*, count: 3, owner: ReplicaSet/web}
    explanation:
      en: >
        The ReplicaSet keeps trying, and takes the place that came free. It is still one pod
        short.
      ko: >
        레플리카셋은 계속 재시도하다가 빈자리를 차지합니다. 그래도 파드 하나가 모자랍니다.
