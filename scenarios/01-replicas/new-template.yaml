title:
  en: Editing a ReplicaSet's template
  ko: 레플리카셋의 템플릿 수정하기
description:
  en: >
    A ReplicaSet runs two pods of `nginx:1.27`, and you change its image. Say which pods exist
    after each command, and which image each one runs.
  ko: >
    레플리카셋이 `nginx:1.27` 파드 두 개를 실행하고 있을 때 이미지를 바꿉니다. 각 명령 뒤에 어떤
    파드가 있고 각각 어떤 이미지를 실행하는지 답하세요.
tags: [replicaset]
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
objects: [web.yaml]
steps:
  - id: set-image
    run: kubectl set image replicaset/web nginx=nginx:1.28
    ask: {points: 2, fields: [pods, owners, images, rejected]}
    expect:
      pods:
        - {name: web-*, count: 2, owner: ReplicaSet/web, image: "nginx:1.27", born: 0}
    explanation:
      en: >
        A ReplicaSet only counts pods. It reads its template when it makes a pod and never
        compares a running pod with it, so both pods keep `nginx:1.27`.
      ko: >
        레플리카셋은 파드의 수만 셉니다. 템플릿은 파드를 만들 때만 읽고 실행 중인 파드와는
        비교하지 않으므로, 두 파드 모두 `nginx:1.27` 그대로입니다.

  - id: delete-one
    run: kubectl delete pod web-#any
    ask: {points: 2, fields: [pods, owners, images, rejected]}
    expect:
      pods:
        - {name: web-*, owner: ReplicaSet/web, image: "nginx:1.27"}
        - {name: web-*, owner: ReplicaSet/web, image: "nginx:1.28"}
    explanation:
      en: >
        The replacement is made from the template as it is now. One ReplicaSet runs two versions
        side by side. To replace all pods when the template changes, use a Deployment.
      ko: >
        대체 파드는 현재 템플릿으로 만들어집니다. 그래서 한 레플리카셋에서 두 버전이 함께
        실행됩니다. 템플릿이 바뀔 때 파드를 모두 교체하려면 디플로이먼트를 사용하세요.

  - run: kubectl get pods -o custom-columns=NAME:.metadata.name,IMAGE:.spec.containers[0].image
