title:
  en: A Deployment and what it makes
  ko: 디플로이먼트가 만드는 것
description:
  en: >
    You create a Deployment and then work on the objects below it. Say which pods exist after each
    command, and who owns each one directly.
  ko: >
    디플로이먼트를 만든 뒤 그 아래의 오브젝트를 다룹니다. 각 명령 뒤에 어떤 파드가 있고 각 파드를
    직접 소유한 것은 무엇인지 답하세요.
tags: [deployment, ownership]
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
steps:
  - id: create
    run: kubectl apply -f web.yaml
    ask: {points: 2}
    expect:
      pods:
        - {name: web-*, count: 2, owner: ReplicaSet/web-#1}
      workloads:
        - {name: Deployment/web, owner: none, desired: 2}
        - {name: ReplicaSet/web-#1, owner: Deployment/web, desired: 2}
    explanation:
      en: >
        A Deployment owns no pods. It makes a ReplicaSet, named after it and a hash of the
        template, and that ReplicaSet makes and owns the pods.
      ko: >
        디플로이먼트는 파드를 직접 소유하지 않습니다. 자기 이름에 템플릿의 해시를 붙인
        레플리카셋을 만들고, 그 레플리카셋이 파드를 만들어 소유합니다.

  - id: delete-below
    run: kubectl delete replicasets -l app=web
    ask: {points: 2}
    expect:
      pods:
        - {name: web-*, count: 2, owner: ReplicaSet/web-#1, born: 2}
      workloads:
        - {name: Deployment/web, owner: none, desired: 2}
        - {name: ReplicaSet/web-#1, owner: Deployment/web, desired: 2}
    explanation:
      en: >
        The pods are deleted with their ReplicaSet. The Deployment makes the ReplicaSet again,
        under the same name since the template is the same, and it makes two new pods.
      ko: >
        파드는 레플리카셋과 함께 삭제됩니다. 디플로이먼트가 레플리카셋을 다시 만드는데, 템플릿이
        같으므로 이름도 같습니다. 이 레플리카셋이 새 파드 두 개를 만듭니다.

  - id: delete
    run: kubectl delete deployment web
    ask: true
    expect:
      pods: []
      workloads: []
    explanation:
      en: >
        Deletion runs down the chain of owners: the Deployment, its ReplicaSet, and the pods.
      ko: >
        삭제는 소유 관계를 따라 디플로이먼트, 레플리카셋, 파드 순으로 이어집니다.
