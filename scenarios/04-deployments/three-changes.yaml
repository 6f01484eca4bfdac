title:
  en: Three changes to a Deployment
  ko: 디플로이먼트에 가하는 세 가지 변경
description:
  en: >
    A Deployment runs two pods. After each command, say which pods exist, which ReplicaSet owns
    them, and whether they are new.
  ko: >
    디플로이먼트가 파드 두 개를 실행하고 있습니다. 각 명령 뒤에 어떤 파드가 있고 어느 레플리카셋이
    소유하는지, 새 파드인지 답하세요.
tags: [deployment, rollout]
files:
  web.yaml: |
    apiVersion: apps/v1
    kind: Deployment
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
  - id: label
    run: kubectl label deployment web team=shop
    ask: {fields: [pods, owners, born, rejected]}
    expect:
      pods:
        - {name: web-*, count: 2, owner: ReplicaSet/web-#1, born: 0}
    explanation:
      en: >
        Only a change to the pod template starts a rollout. This label is on the Deployment
        itself.
      ko: >
        롤아웃은 파드 템플릿이 바뀔 때만 시작됩니다. 이 레이블은 디플로이먼트 자체에 붙습니다.

  - id: set-env
    run: kubectl set env deployment/web MODE=fast
    ask: {fields: [pods, owners, born, rejected]}
    expect:
      pods:
        - {name: web-*, count: 2, owner: ReplicaSet/web-#2, born: 2}
    explanation:
      en: >
        The environment is part of the template, so a second ReplicaSet replaces both pods,
        although the image is the same.
      ko: >
        환경 변수는 템플릿의 일부이므로 이미지가 같아도 두 번째 레플리카셋이 두 파드를 교체합니다.

  - id: restart
    run: kubectl rollout restart deployment/web
    ask: {points: 2, fields: [pods, owners, born, rejected]}
    expect:
      pods:
        - {name: web-*, count: 2, owner: ReplicaSet/web-#3, born: 3}
    explanation:
      en: >
        No container is restarted in place. kubectl writes the time into an annotation of the
        template, and that starts an ordinary rollout to a third ReplicaSet.
      ko: >
        컨테이너를 그 자리에서 재시작하는 것이 아닙니다. kubectl이 템플릿의 어노테이션에 현재
        시각을 적고, 그 변경으로 세 번째 레플리카셋으로 가는 일반 롤아웃이 시작됩니다.
