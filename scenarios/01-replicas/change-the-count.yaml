title:
  en: Changing replicas by file and by command
  ko: 파일과 명령으로 레플리카 수 바꾸기
description:
  en: >
    The ReplicaSet in `three.yaml` is running. `four.yaml` differs from it in one number. Say
    which pods exist after each command.
  ko: >
    `three.yaml`의 레플리카셋이 실행 중입니다. `four.yaml`은 숫자 하나만 다릅니다. 각 명령 뒤에
    어떤 파드가 있는지 답하세요.
tags: [replicaset]
allow: [catches-nothing] # tests how `apply` and `scale` share one field
files:
  three.yaml: |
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
  four.yaml: |
    apiVersion: apps/v1
    kind: ReplicaSet
    metadata:
      name: web
    spec:
      replicas: 4
      selector:
        matchLabels: {app: web}
      template:
        metadata:
          labels: {app: web}
        spec:
          containers:
            - name: nginx
              image: nginx:1.27
objects: [three.yaml]
steps:
  - id: apply
    run: kubectl apply -f four.yaml
    ask: true
    expect:
      pods:
        - {name: web-*, count: 3, owner: ReplicaSet/web, born: 0}
        - {name: web-*, owner: ReplicaSet/web, born: 1}
    explanation:
      en: >
        Both files name the same ReplicaSet, so this updates it. The controller makes only the
        difference: the three pods stay and one is added.
      ko: >
        두 파일이 같은 레플리카셋을 가리키므로 기존 레플리카셋이 업데이트됩니다. 컨트롤러는 모자란
        만큼만 만듭니다. 파드 세 개는 그대로 있고 하나가 추가됩니다.

  - id: scale
    run: kubectl scale replicaset web --replicas=0
    ask: true
    expect:
      pods: []
      workloads:
        - {name: ReplicaSet/web, owner: none, desired: 0}
    explanation:
      en: >
        The controller deletes every pod. The ReplicaSet stays, with nothing to run.
      ko: >
        컨트롤러가 파드를 모두 삭제합니다. 레플리카셋은 파드 없이 남습니다.

  - id: apply-again
    run: kubectl apply -f four.yaml
    ask: {points: 2}
    expect:
      pods:
        - {name: web-*, count: 4, owner: ReplicaSet/web, born: 3}
    explanation:
      en: >
        The file has not changed since it was last applied, but the live object has. `kubectl
        apply` sets every field that the file states, so `replicas` is 4 again.
      ko: >
        파일은 마지막으로 적용한 그대로지만 클러스터의 오브젝트는 바뀌었습니다. `kubectl apply`는
        파일에 적힌 필드를 모두 설정하므로 `replicas`는 다시 4가 됩니다.
