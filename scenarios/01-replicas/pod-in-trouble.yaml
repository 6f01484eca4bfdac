title:
  en: Three things go wrong with a pod
  ko: 파드에 생기는 세 가지 문제
description:
  en: >
    A ReplicaSet with one replica has adopted the pod `ash`. Its container exits, then its
    readiness probe fails, and then the kubelet evicts it. Each time, list the pods that `kubectl
    get pods` shows, with their owners.
  ko: >
    레플리카가 하나인 레플리카셋이 파드 `ash`를 입양했습니다. 컨테이너가 종료되고, 준비성 프로브가
    실패하고, 마지막으로 kubelet이 파드를 축출합니다. 그때마다 `kubectl get pods`에 보이는 파드와
    소유자를 답하세요.
tags: [replicaset, pods]
files:
  ash.yaml: |
    apiVersion: v1
    kind: Pod
    metadata:
      name: ash
      labels: {app: web}
    spec:
      containers:
        - name: nginx
          image: nginx:1.27
  web.yaml: |
    apiVersion: apps/v1
    kind: ReplicaSet
    metadata:
      name: web
    spec:
      replicas: 1
      selector:
        matchLabels: {app: web}
      template:
        metadata:
          labels: {app: web}
        spec:
          containers:
            - name: nginx
              image: nginx:1.27
objects: [ash.yaml, web.yaml]
steps:
  - id: exit
    exit: {pod: ash, code: 1}
    ask: true
    expect:
      pods:
        - {name: ash, owner: ReplicaSet/web}
    explanation:
      en: >
        `restartPolicy` is `Always` by default, so the kubelet restarts the container inside the
        same pod. The ReplicaSet still counts one pod and does nothing.
      ko: >
        `restartPolicy`의 기본값은 `Always`이므로 kubelet이 같은 파드 안에서 컨테이너를
        재시작합니다. 레플리카셋이 보기에 파드는 여전히 하나이므로 아무 일도 하지 않습니다.

  - id: probe
    unready: ash
    ask: true
    expect:
      pods:
        - {name: ash, owner: ReplicaSet/web, ready: false}
    explanation:
      en: >
        A pod that is not ready gets no traffic from Services, but it still counts as a replica.
        No replacement is made.
      ko: >
        준비되지 않은 파드는 서비스의 트래픽을 받지 못하지만 여전히 레플리카로 셉니다. 대체 파드는
        생기지 않습니다.

  - id: evict
    evict: ash
    ask: {points: 2}
    expect:
      pods:
        - {name: ash, owner: ReplicaSet/web, status: Evicted}
        - {name: web-*, owner: ReplicaSet/web, status: Running}
    explanation:
      en: >
        An evicted pod has failed for good and no longer counts, so the ReplicaSet makes a new
        one. It does not delete the failed pod, which stays in the list.
      ko: >
        축출된 파드는 완전히 실패한 것이어서 더는 세지 않으므로 레플리카셋이 새 파드를 만듭니다.
        실패한 파드는 삭제되지 않고 목록에 남습니다.
