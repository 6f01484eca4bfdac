title:
  en: Changing a Deployment's image, and undoing it
  ko: 디플로이먼트의 이미지 바꾸고 되돌리기
description:
  en: >
    A Deployment runs three pods of `nginx:1.27`. After each command, say which pods exist and
    which ReplicaSet owns them.
  ko: >
    디플로이먼트가 `nginx:1.27` 파드 세 개를 실행하고 있습니다. 각 명령 뒤에 어떤 파드가 있고 어느
    레플리카셋이 소유하는지 답하세요.
tags: [deployment, rollout]
files:
  web.yaml: |
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: web
    spec:
      replicas: 3
      selector:
        matchLabels: {app: web}
      template:
        metadata:
          labels: {app: web}
        spec:
          containers:
            - name: nginx
              image: nginx:1.27
objects: [web.yaml]
steps:
  - id: set-image
    run: kubectl set image deployment/web nginx=nginx:1.28
    ask: {points: 2}
    expect:
      pods:
        - {name: web-*, count: 3, owner: ReplicaSet/web-#2, image: "nginx:1.28"}
      workloads:
        - {name: Deployment/web, owner: none, desired: 3}
        - {name: ReplicaSet/web-#1, owner: Deployment/web, desired: 0}
        - {name: ReplicaSet/web-#2, owner: Deployment/web, desired: 3}
    explanation:
      en: >
        A new template gets a new ReplicaSet. The Deployment scales it up and the old one down,
        and keeps the old one at zero as history.
      ko: >
        템플릿이 바뀌면 새 레플리카셋이 생깁니다. 디플로이먼트는 새 레플리카셋을 늘리고 이전 것을
        줄이며, 이전 것은 레플리카 0개인 기록으로 남깁니다.

  - run: kubectl rollout status deployment/web
    expect:
      output: successfully rolled out

  - id: scale
    run: kubectl scale deployment web --replicas=2
    ask: true
    expect:
      pods:
        - {name: web-*, count: 2, owner: ReplicaSet/web-#2, born: 1}
      workloads:
        - {name: Deployment/web, owner: none, desired: 2}
        - {name: ReplicaSet/web-#1, owner: Deployment/web, desired: 0}
        - {name: ReplicaSet/web-#2, owner: Deployment/web, desired: 2}
    explanation:
      en: >
        `replicas` is not part of the template, so there is no rollout. The current ReplicaSet is
        resized.
      ko: >
        `replicas`는 템플릿의 일부가 아니므로 롤아웃이 일어나지 않습니다. 현재 레플리카셋의 크기만
        바뀝니다.

  - id: undo
    run: kubectl rollout undo deployment/web
    ask: {points: 2}
    expect:
      pods:
        - {name: web-*, count: 2, owner: ReplicaSet/web-#1, image: "nginx:1.27", born: 4}
      workloads:
        - {name: Deployment/web, owner: none, desired: 2}
        - {name: ReplicaSet/web-#1, owner: Deployment/web, desired: 2}
        - {name: ReplicaSet/web-#2, owner: Deployment/web, desired: 0}
    explanation:
      en: >
        Undo puts back the earlier template and nothing else, so the count stays 2. The first
        ReplicaSet has that template and is used again, with new pods.
      ko: >
        롤백은 이전 템플릿만 되돌리므로 레플리카 수는 그대로 2입니다. 그 템플릿을 가진 첫 번째
        레플리카셋이 다시 쓰이고, 파드는 새로 만들어집니다.

  - run: kubectl rollout history deployment/web
