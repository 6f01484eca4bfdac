title:
  en: During a rolling update
  ko: 롤링 업데이트가 진행되는 동안
description:
  en: >
    A Deployment runs ten pods, at first with the default strategy: `maxSurge` and
    `maxUnavailable` are both 25%. For each rollout, give the most pods that can exist at one
    moment, terminating ones aside, and the fewest that can be available.
  ko: >
    디플로이먼트가 파드 열 개를 실행하고 있습니다. 처음에는 기본 전략이어서 `maxSurge`와
    `maxUnavailable`이 모두 25%입니다. 롤아웃마다 한 시점에 있을 수 있는 파드의 최대 개수(종료
    중인 파드 제외)와 사용 가능한 파드의 최소 개수를 답하세요.
tags: [deployment, rollout]
files:
  web.yaml: |
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: web
    spec:
      replicas: 10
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
  - id: defaults
    run: kubectl set image deployment/web nginx=nginx:1.28
    ask: {points: 2, fields: [path]}
    expect:
      path: {most-pods: 13, fewest-available: 8}
    explanation:
      en: >
        25% of ten is 2.5. `maxSurge` is rounded up to 3 and `maxUnavailable` down to 2, so there
        are at most 13 pods, and at least 8 are available.
      ko: >
        10의 25%는 2.5입니다. `maxSurge`는 올림하여 3, `maxUnavailable`은 내림하여 2이므로 파드는
        최대 13개이고 적어도 8개는 사용 가능합니다.

  - run: kubectl patch deployment web -p '{"spec":{"strategy":{"rollingUpdate":{"maxSurge":1,"maxUnavailable":0}}}}'

  - id: one-and-zero
    run: kubectl set image deployment/web nginx=nginx:1.29
    ask: {points: 2, fields: [path]}
    expect:
      path: {most-pods: 11, fewest-available: 10}
    explanation:
      en: >
        One extra pod is allowed and none may be missing. Each old pod goes only after a new one
        has become available.
      ko: >
        파드가 하나 더 있는 것은 되지만 모자라서는 안 됩니다. 새 파드 하나가 사용 가능해진 뒤에야
        이전 파드 하나가 삭제됩니다.
