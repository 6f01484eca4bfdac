title:
  en: Two Deployments, one Service
  ko: 디플로이먼트 둘, 서비스 하나
description:
  en: >
    The Deployment `blue` runs behind a Service. You add a second Deployment, and patch the
    Service's selector twice. Say which pods get traffic after each command.
  ko: >
    디플로이먼트 `blue`가 서비스 뒤에서 실행 중입니다. 두 번째 디플로이먼트를 추가하고 서비스의
    셀렉터를 두 번 패치합니다. 각 명령 뒤에 어느 파드가 트래픽을 받는지 답하세요.
tags: [service, deployment]
files:
  blue.yaml: |
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: blue
    spec:
      replicas: 2
      selector:
        matchLabels: {app: shop, colour: blue}
      template:
        metadata:
          labels: {app: shop, colour: blue}
        spec:
          containers:
            - name: nginx
              image: nginx:1.27
  green.yaml: |
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: green
    spec:
      replicas: 3
      selector:
        matchLabels: {app: shop, colour: green}
      template:
        metadata:
          labels: {app: shop, colour: green}
        spec:
          containers:
            - name: nginx
              image: nginx:1.28
  service.yaml: |
    apiVersion: v1
    kind: Service
    metadata:
      name: shop
    spec:
      selector: {app: shop, colour: blue}
      ports:
        - port: 80
objects: [blue.yaml, service.yaml]
steps:
  - id: create
    run: kubectl apply -f green.yaml
    ask: {fields: [endpoints]}
    expect:
      endpoints:
        shop:
          - {name: blue-*, count: 2}
    explanation:
      en: >
        The new pods have `app=shop`, but the selector also needs `colour=blue`. They run without
        traffic.
      ko: >
        새 파드에도 `app=shop`이 있지만 셀렉터는 `colour=blue`도 요구합니다. 새 파드는 트래픽 없이
        실행됩니다.

  - id: first-patch
    run: kubectl patch service shop -p '{"spec":{"selector":{"colour":"green"}}}'
    ask: {fields: [endpoints]}
    expect:
      endpoints:
        shop:
          - {name: green-*, count: 3}
    explanation:
      en: >
        Unlike a Deployment's, a Service's selector may change. The traffic moves over, and the
        blue pods stay as a way back.
      ko: >
        디플로이먼트와 달리 서비스의 셀렉터는 바꿀 수 있습니다. 트래픽이 옮겨 가고, `blue`의
        파드는 그대로 남아 언제든 되돌릴 수 있습니다.

  - id: second-patch
    allow: [catches-nothing] # no misconception about selectors differs here
    run: kubectl patch service shop -p '{"spec":{"selector":{"colour":null}}}'
    ask: {fields: [endpoints]}
    expect:
      endpoints:
        shop:
          - {name: blue-*, count: 2}
          - {name: green-*, count: 3}
    explanation:
      en: >
        `null` removes the key. That leaves `app=shop`, which all five pods match.
      ko: >
        `null`은 키를 제거합니다. 남은 `app=shop`에는 다섯 파드가 모두 일치합니다.
