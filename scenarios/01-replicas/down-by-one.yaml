title:
  en: Scaling down by one
  ko: 하나만 스케일 다운하기
description:
  en: >
    Two pods are started by hand, and a ReplicaSet a few seconds later. After a minute you scale
    it down. Say which pods exist, and who owns them.
  ko: >
    파드 두 개를 직접 실행하고 몇 초 뒤에 레플리카셋을 만듭니다. 1분 뒤에 스케일 다운합니다. 어떤
    파드가 있고 소유자는 무엇인지 답하세요.
tags: [replicaset, scale-down]
files:
  web.yaml: |
    apiVersion: apps/v1
    kind: ReplicaSet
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
steps:
  - run: kubectl run first --image=nginx:1.27 --labels=app=web

  - run: kubectl run second --image=nginx:1.27 --labels=app=web

  - id: create
    run: kubectl apply -f web.yaml
    ask: true
    expect:
      pods:
        - {name: first, owner: ReplicaSet/web}
        - {name: second, owner: ReplicaSet/web}
        - {name: web-*, owner: ReplicaSet/web}
    explanation:
      en: >
        The ReplicaSet adopts both pods and makes the one that is missing.
      ko: >
        레플리카셋이 두 파드를 입양하고 모자란 하나를 만듭니다.

  - wait: 1m

  - id: down
    run: kubectl scale replicaset web --replicas=2
    ask: {points: 2}
    allow: [several-answers] # that is the lesson
    expect:
      any-of:
        - pods:
            - {name: first, owner: ReplicaSet/web}
            - {name: second, owner: ReplicaSet/web}
        - pods:
            - {name: first, owner: ReplicaSet/web}
            - {name: web-*, owner: ReplicaSet/web}
        - pods:
            - {name: second, owner: ReplicaSet/web}
            - {name: web-*, owner: ReplicaSet/web}
    explanation:
      en: >
        Any of the three pods may go, and each of those answers is right. Kubernetes does not
        simply take the newest pod: it compares ages on a logarithmic scale, on which these three
        can be equal, and then decides by their random UIDs.
      ko: >
        세 파드 중 어느 것이든 삭제될 수 있고, 세 가지 답이 모두 맞습니다. 쿠버네티스가 늘 가장
        새로운 파드를 고르는 것은 아닙니다. 나이를 로그 척도로 비교하므로 이 세 파드는 동률일 수
        있고, 그러면 무작위 값인 UID로 정합니다.
