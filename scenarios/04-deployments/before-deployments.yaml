title:
  en: kubectl rolling-update
  ko: kubectl rolling-update 명령
description:
  en: >
    Before Deployments, kubectl itself updated a ReplicationController. The command
    `rolling-update` was removed in kubectl 1.18; here it runs as it did in 1.17. Say which pods
    exist after each command, and who owns them.
  ko: >
    디플로이먼트가 나오기 전에는 kubectl이 직접 레플리케이션 컨트롤러를 업데이트했습니다.
    `rolling-update` 명령은 kubectl 1.18에서 제거되었고, 여기서는 1.17에서처럼 동작합니다. 각 명령
    뒤에 어떤 파드가 있고 소유자는 무엇인지 답하세요.
tags: [replicationcontroller, rollout]
files:
  web.yaml: |
    apiVersion: v1
    kind: ReplicationController
    metadata:
      name: web
    spec:
      replicas: 2
      selector: {app: web}
      template:
        metadata:
          labels: {app: web}
        spec:
          containers:
            - name: nginx
              image: nginx:1.27
objects: [web.yaml]
steps:
  - id: update
    run: kubectl rolling-update web --image=nginx:1.28 --update-period=1s --poll-interval=1s
    ask: {points: 2}
    allow: [deprecated] # that is the lesson
    expect:
      pods:
        - {name: web-*, count: 2, owner: ReplicationController/web, image: "nginx:1.28", born: 1}
      workloads:
        - {name: ReplicationController/web, owner: none, desired: 2}
    explanation:
      en: >
        kubectl makes a second controller with a hash in its name, and moves the count over one
        pod at a time. Then it deletes the old controller and gives the new one its name. The pods
        keep the hash in theirs, and no history is left to roll back to.
      ko: >
        kubectl은 이름에 해시가 붙은 두 번째 컨트롤러를 만들고 레플리카를 하나씩 옮깁니다. 그런
        다음 이전 컨트롤러를 삭제하고 그 이름을 새 컨트롤러에 줍니다. 파드 이름에는 해시가 남고,
        롤백할 기록은 남지 않습니다.

  - id: undo
    run: kubectl rollout undo replicationcontroller/web
    ask: true
    expect:
      rejected: true
      pods:
        - {name: web-*, count: 2, owner: ReplicationController/web, image: "nginx:1.28", born: 1}
    explanation:
      en: >
        Refused. `kubectl rollout` needs a history of templates, which a ReplicationController
        does not keep.
      ko: >
        거부됩니다. `kubectl rollout`에는 템플릿의 기록이 필요한데, 레플리케이션 컨트롤러는 기록을
        남기지 않습니다.
