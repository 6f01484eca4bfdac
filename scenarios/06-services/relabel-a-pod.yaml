title:
  en: Relabelling a pod behind a Service
  ko: 서비스 뒤에 있는 파드의 레이블 바꾸기
description:
  en: >
    A ReplicaSet has adopted the pod `ash`, and a Service stands in front of its pods. After each
    command, say which pods exist, who owns them, and which get traffic.
  ko: >
    레플리카셋이 파드 `ash`를 입양했고, 그 파드들 앞에 서비스가 있습니다. 각 명령 뒤에 어떤 파드가
    있고 소유자는 무엇인지, 어느 파드가 트래픽을 받는지 답하세요.
tags: [service, replicaset, ownership]
files:
  ash.yaml: |
    apiVersion: v1
    kind: Pod
    metadata:
      name: ash
      labels: {app: web, serving: "yes"}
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
          labels: {app: web, serving: "yes"}
        spec:
          containers:
            - name: nginx
              image: nginx:1.27
  service.yaml: |
    apiVersion: v1
    kind: Service
    metadata:
      name: web
    spec:
      selector: {app: web, serving: "yes"}
      ports:
        - port: 80
objects: [ash.yaml, web.yaml, service.yaml]
steps:
  - id: remove-serving
    run: kubectl label pod ash serving-
    ask: {points: 2, fields: [pods, owners, endpoints, rejected]}
    expect:
      pods:
        - {name: ash, owner: ReplicaSet/web}
        - {name: web-*, owner: ReplicaSet/web}
      endpoints:
        web:
          - {name: web-*}
    explanation:
      en: >
        Only the Service selects on `serving`. `ash` gets no more traffic, but the ReplicaSet
        still counts it, so one pod carries the whole load.
      ko: >
        `serving`은 서비스의 셀렉터에만 있습니다. `ash`는 트래픽을 받지 않지만 레플리카셋은 여전히
        이 파드를 세므로, 파드 하나가 부하를 모두 받습니다.

  - id: change-app
    run: kubectl label pod ash app=debug --overwrite
    ask: {points: 2, fields: [pods, owners, endpoints, rejected]}
    expect:
      pods:
        - {name: ash, owner: none}
        - {name: web-*, count: 2, owner: ReplicaSet/web}
      endpoints:
        web:
          - {name: web-*, count: 2}
    explanation:
      en: >
        Now the ReplicaSet releases `ash` and makes a replacement, which joins the Service. `ash`
        stays for you to inspect.
      ko: >
        이제 레플리카셋이 `ash`를 놓아주고 대체 파드를 만들며, 새 파드는 서비스에 들어갑니다.
        `ash`는 남아 있으므로 살펴볼 수 있습니다.
