title:
  en: A Service and four pods
  ko: 서비스와 파드 네 개
description:
  en: >
    A ReplicaSet runs two pods, and `ash` and `birch` were started by hand. Say which pods the
    Service sends traffic to, and at the end, which pods exist.
  ko: >
    레플리카셋이 파드 두 개를 실행하고 있고, `ash`와 `birch`는 직접 실행했습니다. 서비스가 어느
    파드로 트래픽을 보내는지, 마지막에는 어떤 파드가 있는지 답하세요.
tags: [service, replicaset]
files:
  pods.yaml: |
    apiVersion: v1
    kind: Pod
    metadata:
      name: ash
      labels: {app: shop, tier: web, track: trial}
    spec:
      containers:
        - name: nginx
          image: nginx:1.27
    ---
    apiVersion: v1
    kind: Pod
    metadata:
      name: birch
      labels: {app: shop, tier: db}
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
        matchLabels: {app: shop, tier: web, track: stable}
      template:
        metadata:
          labels: {app: shop, tier: web, track: stable}
        spec:
          containers:
            - name: nginx
              image: nginx:1.27
  service.yaml: |
    apiVersion: v1
    kind: Service
    metadata:
      name: shop
    spec:
      selector: {app: shop, tier: web}
      ports:
        - port: 80
objects: [pods.yaml, web.yaml]
steps:
  - id: create
    run: kubectl apply -f service.yaml
    ask: {points: 2, fields: [endpoints]}
    expect:
      endpoints:
        shop:
          - {name: ash}
          - {name: web-*, count: 2}
    explanation:
      en: >
        A Service takes every ready pod that has all the labels of its selector, whoever owns it.
        `ash` has both; `birch` has only one.
      ko: >
        서비스는 셀렉터의 레이블을 모두 가진 준비된 파드라면 소유자와 상관없이 선택합니다. `ash`는
        둘 다 있고 `birch`는 하나만 있습니다.

  - id: probe
    unready: ash
    ask: {fields: [endpoints]}
    expect:
      endpoints:
        shop:
          - {name: web-*, count: 2}
    explanation:
      en: >
        `ash` keeps running, but a pod that is not ready gets no traffic.
      ko: >
        `ash`는 계속 실행되지만 준비되지 않은 파드는 트래픽을 받지 않습니다.

  - id: delete
    run: kubectl delete service shop
    ask: true
    expect:
      pods:
        - {name: ash, owner: none}
        - {name: birch, owner: none}
        - {name: web-*, count: 2, owner: ReplicaSet/web, born: 0}
    explanation:
      en: >
        A Service selects pods without owning them, so deleting it deletes none.
      ko: >
        서비스는 파드를 선택할 뿐 소유하지 않으므로 서비스를 삭제해도 파드는 삭제되지 않습니다.
