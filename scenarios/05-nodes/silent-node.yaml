title:
  en: A node falls silent
  ko: 응답이 끊긴 노드
description:
  en: >
    All pods start on `node-1`, because `node-2` is cordoned at first. Then `node-1` loses its
    network for a while. At each question, list the pods that `kubectl get pods` shows, with their
    owners.
  ko: >
    처음에는 `node-2`가 차단되어 있어 모든 파드가 `node-1`에서 시작합니다. 그 뒤 `node-1`의
    네트워크가 한동안 끊깁니다. 문제마다 `kubectl get pods`에 보이는 파드와 소유자를 답하세요.
tags: [replicaset, nodes]
nodes: [node-1, node-2]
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
steps:
  - run: kubectl cordon node-2

  - run: kubectl apply -f web.yaml

  - run: kubectl run alone --image=nginx:1.27

  - run: kubectl uncordon node-2

  - node-down: node-1

  - id: after-90-seconds
    wait: 90s
    ask: {points: 2}
    expect:
      pods:
        - {name: alone, owner: none, ready: false}
        - {name: web-*, count: 2, owner: ReplicaSet/web, node: node-1, ready: false, born: 2}
    explanation:
      en: >
        The node is marked `NotReady` and its pods are no longer ready, but nothing is replaced
        yet. By default every pod tolerates an unreachable node for five minutes.
      ko: >
        노드는 `NotReady`가 되고 파드도 준비 상태에서 벗어나지만 아직 아무것도 대체되지 않습니다.
        기본적으로 모든 파드에는 연결할 수 없는 노드를 5분 동안 견디는 톨러레이션이 있습니다.

  - id: after-5-more-minutes
    wait: 5m
    ask: {points: 2}
    expect:
      pods:
        - {name: alone, owner: none, status: Terminating}
        - {name: web-*, count: 2, owner: ReplicaSet/web, node: node-1, status: Terminating}
        - {name: web-*, count: 2, owner: ReplicaSet/web, node: node-2, status: Running}
    explanation:
      en: >
        The toleration has run out, so all three pods are being deleted. They stay `Terminating`,
        as no kubelet confirms that they have stopped. The ReplicaSet no longer counts its two,
        and makes new ones on `node-2`.
      ko: >
        톨러레이션 시간이 지나 세 파드 모두 삭제가 시작됩니다. 종료를 확인해 줄 kubelet이 없어
        `Terminating`으로 남습니다. 레플리카셋은 자기 파드 두 개를 더는 세지 않고 새로 만들며, 새
        파드는 `node-2`에서 실행됩니다.

  - id: node-returns
    node-up: node-1
    ask: true
    expect:
      pods:
        - {name: web-*, count: 2, owner: ReplicaSet/web, node: node-2, born: 7}
    explanation:
      en: >
        The kubelet finishes the deletions. No pod moves back, and `alone`, which had no
        controller, is gone for good.
      ko: >
        kubelet이 삭제를 마무리합니다. 원래 노드로 돌아가는 파드는 없고, 컨트롤러가 없던 `alone`은
        영영 사라집니다.
