title: {en: A pod that was there first, ko: 먼저 있던 파드}
description:
  en: The pod `stray` already has the labels that a ReplicaSet is about to select.
  ko: 파드 `stray`에는 곧 만들 레플리카셋이 선택할 레이블이 이미 붙어 있습니다.
files:
  web.yaml: |
    apiVersion: apps/v1
    kind: ReplicaSet
    metadata: {name: web}
    spec:
      replicas: 3
      selector: {matchLabels: {app: web}}
      template:
        metadata: {labels: {app: web}}
        spec: {containers: [{name: nginx, image: "nginx:1.27"}]}
steps:
  - run: kubectl run stray --image=httpd --labels=app=web
  - id: "007"
    run: kubectl apply -f web.yaml
    ask: {points: 2}
  - id: 'all: "#fields"'
    run: kubectl scale rs web --replicas=3
    ask: {fields: [pods, owners, labels, images, status, born, ready, node, controllers, rejected]}
  - id: delete
    run: kubectl delete rs web
    ask: true
