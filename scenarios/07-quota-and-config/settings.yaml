title:
  en: A Deployment and its ConfigMap
  ko: 디플로이먼트와 컨피그맵
description:
  en: >
    A Deployment takes its environment from a ConfigMap that does not exist yet. Say whether each
    command is refused, which pods exist, and whether they are ready.
  ko: >
    디플로이먼트가 아직 없는 컨피그맵에서 환경 변수를 가져옵니다. 각 명령이 거부되는지, 어떤
    파드가 있고 준비 상태인지 답하세요.
tags: [deployment, config]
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
              envFrom:
                - configMapRef: {name: settings}
steps:
  - id: create
    run: kubectl apply -f web.yaml
    ask: {points: 2, fields: [pods, owners, ready, rejected]}
    expect:
      pods:
        - {name: web-*, count: 2, owner: ReplicaSet/web-#1, status: CreateContainerConfigError, ready: false}
    explanation:
      en: >
        The API server does not check the reference. The pods are made and scheduled, but the
        kubelet cannot start their containers: `CreateContainerConfigError`.
      ko: >
        API 서버는 참조 대상이 있는지 확인하지 않습니다. 파드는 만들어지고 스케줄링되지만
        kubelet이 컨테이너를 시작하지 못해 `CreateContainerConfigError`가 됩니다.

  - id: create-configmap
    run: kubectl create configmap settings --from-literal=MODE=fast
    ask: {fields: [pods, owners, ready, born, rejected]}
    expect:
      pods:
        - {name: web-*, count: 2, owner: ReplicaSet/web-#1, ready: true, born: 1}
    explanation:
      en: >
        The kubelet keeps trying, so the same two pods now start. None is replaced.
      ko: >
        kubelet이 계속 재시도하므로 같은 두 파드가 이제 시작됩니다. 교체되는 파드는 없습니다.

  - id: patch-configmap
    run: kubectl patch configmap settings -p '{"data":{"MODE":"safe"}}'
    ask: {fields: [pods, owners, ready, born, rejected]}
    expect:
      pods:
        - {name: web-*, count: 2, owner: ReplicaSet/web-#1, ready: true, born: 1}
    explanation:
      en: >
        The template names the ConfigMap and has not changed, so there is no rollout. The running
        containers keep `MODE=fast`; `kubectl rollout restart` would replace them.
      ko: >
        템플릿에는 컨피그맵의 이름만 있고 바뀐 것이 없으므로 롤아웃이 일어나지 않습니다. 실행 중인
        컨테이너는 `MODE=fast` 그대로이며, 교체하려면 `kubectl rollout restart`를 씁니다.
