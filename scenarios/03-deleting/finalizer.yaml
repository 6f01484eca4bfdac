title:
  en: Deleting a pod that has a finalizer
  ko: 파이널라이저가 있는 파드 삭제하기
description:
  en: >
    A ReplicaSet has adopted the pod `ash`, which carries a finalizer that no program looks after.
    After each command, list the pods that `kubectl get pods` shows, with their owners and status.
  ko: >
    레플리카셋이 파드 `ash`를 입양했습니다. 이 파드에는 어떤 프로그램도 처리하지 않는
    파이널라이저가 있습니다. 각 명령 뒤에 `kubectl get pods`에 보이는 파드와 그 소유자, 상태를
    답하세요.
tags: [replicaset, pods]
files:
  ash.yaml: |
    apiVersion: v1
    kind: Pod
    metadata:
      name: ash
      labels: {app: web}
      finalizers: [example.com/backup]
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
objects: [ash.yaml, web.yaml]
steps:
  - id: delete
    run: kubectl delete pod ash --wait=false
    ask: {points: 2, fields: [pods, owners, status, rejected]}
    expect:
      pods:
        - {name: ash, owner: ReplicaSet/web, status: Terminating}
        - {name: web-*, count: 2, owner: ReplicaSet/web, status: Running}
    explanation:
      en: >
        The finalizer keeps `ash` in the list, marked for deletion. A ReplicaSet does not count
        such a pod, so it makes a replacement without waiting.
      ko: >
        파이널라이저 때문에 `ash`는 삭제 표시가 된 채 목록에 남습니다. 레플리카셋은 이런 파드를
        세지 않으므로 기다리지 않고 대체 파드를 만듭니다.

  - id: patch
    run: kubectl patch pod ash --type=merge -p '{"metadata":{"finalizers":null}}'
    ask: {fields: [pods, owners, status, rejected]}
    expect:
      pods:
        - {name: web-*, count: 2, owner: ReplicaSet/web, status: Running}
    explanation:
      en: >
        With its last finalizer gone, the deletion of `ash` finishes. It has been replaced
        already, so nothing else changes.
      ko: >
        마지막 파이널라이저가 없어지면 `ash`의 삭제가 끝납니다. 이미 대체되었으므로 다른 변화는
        없습니다.
