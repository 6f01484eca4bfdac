title:
  en: A ReplicaSet with three replicas
  ko: 레플리카가 세 개인 레플리카셋
description:
  en: >
    The cluster is empty. You create a ReplicaSet, delete some pods, and apply the same file
    again. After each command, say which pods exist and who owns them.
  ko: >
    빈 클러스터에 레플리카셋을 만들고, 파드를 삭제하고, 같은 파일을 다시 적용합니다. 각 명령 뒤에
    어떤 파드가 있고 소유자는 무엇인지 답하세요.
tags: [replicaset]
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
  - id: create
    run: kubectl apply -f web.yaml
    ask: true
    allow: [catches-nothing] # a warm-up
    expect:
      pods:
        - {name: web-*, count: 3, owner: ReplicaSet/web}
    explanation:
      en: >
        The ReplicaSet finds no pod that matches its selector, so it makes three from its
        template. Each gets the ReplicaSet's name with a random suffix, and a reference to it as
        owner.
      ko: >
        셀렉터와 일치하는 파드가 없으므로 레플리카셋이 템플릿으로 세 개를 만듭니다. 각 파드의
        이름은 레플리카셋 이름에 무작위 접미사를 붙인 것이고, 소유자 참조는 레플리카셋을
        가리킵니다.

  - id: delete-one
    run: kubectl delete pod web-#any
    ask: {points: 2}
    expect:
      pods:
        - {name: web-*, count: 2, owner: ReplicaSet/web, born: 1}
        - {name: web-*, owner: ReplicaSet/web, born: 2}
    explanation:
      en: >
        `replicas: 3` is a state to keep, not a one-time order. The controller counts two pods and
        makes a third. It is a new pod with a new name; the deleted one never comes back.
      ko: >
        `replicas: 3`은 한 번 내리는 명령이 아니라 계속 유지할 상태입니다. 파드가 두 개뿐이므로
        컨트롤러가 하나를 더 만듭니다. 이름이 다른 새 파드이며, 삭제된 파드는 돌아오지 않습니다.

  - id: delete-all
    run: kubectl delete pods --all
    ask: true
    expect:
      pods:
        - {name: web-*, count: 3, owner: ReplicaSet/web, born: 3}
    explanation:
      en: >
        The ReplicaSet itself was not deleted and still wants three pods, so it makes three new
        ones.
      ko: >
        레플리카셋 자체는 삭제되지 않았고 여전히 파드 세 개를 원하므로 세 개를 새로 만듭니다.

  - id: apply-again
    run: kubectl apply -f web.yaml
    ask: true
    expect:
      pods:
        - {name: web-*, count: 3, owner: ReplicaSet/web, born: 3}
    explanation:
      en: >
        The file describes the ReplicaSet that already exists. kubectl reports `unchanged`, and no
        pod is added or replaced.
      ko: >
        파일의 내용이 이미 있는 레플리카셋과 같습니다. kubectl은 `unchanged`를 출력하고,
        추가되거나 교체되는 파드는 없습니다.
