title:
  en: Five selectors, five templates
  ko: 다섯 가지 셀렉터와 템플릿
description:
  en: >
    Each file pairs a selector with a pod template in its own way. For each, say whether it is
    refused, and which pods exist afterwards.
  ko: >
    파일마다 셀렉터와 파드 템플릿을 다르게 짝지었습니다. 파일마다 거부되는지, 그 뒤에 어떤 파드가
    있는지 답하세요.
tags: [replicationcontroller, replicaset, validation]
files:
  ash.yaml: |
    apiVersion: v1
    kind: ReplicationController
    metadata:
      name: ash
    spec:
      template:
        metadata:
          labels: {app: ash}
        spec:
          containers:
            - name: nginx
              image: nginx:1.27
  birch.yaml: |
    apiVersion: v1
    kind: ReplicationController
    metadata:
      name: birch
    spec:
      replicas: 2
      selector: {app: birch}
      template:
        metadata:
          labels: {app: birch, tier: web}
        spec:
          containers:
            - name: nginx
              image: nginx:1.27
  cedar.yaml: |
    apiVersion: v1
    kind: ReplicationController
    metadata:
      name: cedar
    spec:
      replicas: 2
      selector: {app: cedar, tier: web}
      template:
        metadata:
          labels: {app: cedar}
        spec:
          containers:
            - name: nginx
              image: nginx:1.27
  elm.yaml: |
    apiVersion: v1
    kind: ReplicationController
    metadata:
      name: elm
    spec:
      replicas: 2
      selector:
        matchLabels: {app: elm}
      template:
        metadata:
          labels: {app: elm}
        spec:
          containers:
            - name: nginx
              image: nginx:1.27
  fir.yaml: |
    apiVersion: apps/v1
    kind: ReplicaSet
    metadata:
      name: fir
    spec:
      replicas: 2
      template:
        metadata:
          labels: {app: fir}
        spec:
          containers:
            - name: nginx
              image: nginx:1.27
steps:
  - id: ash
    run: kubectl apply -f ash.yaml
    ask: true
    allow: [catches-nothing] # tests defaults
    expect:
      pods:
        - {name: ash-*, owner: ReplicationController/ash}
    explanation:
      en: >
        A ReplicationController without a selector takes its template's labels as one, and
        `replicas` is 1 by default.
      ko: >
        셀렉터가 없는 레플리케이션 컨트롤러는 템플릿의 레이블을 셀렉터로 씁니다. `replicas`의
        기본값은 1입니다.

  - id: birch
    run: kubectl apply -f birch.yaml
    ask: true
    expect:
      pods:
        - {name: ash-*, owner: ReplicationController/ash}
        - {name: birch-*, count: 2, owner: ReplicationController/birch}
    explanation:
      en: >
        The selector need not equal the template's labels. It must match them, and the template
        may have more.
      ko: >
        셀렉터가 템플릿의 레이블과 똑같을 필요는 없습니다. 일치하기만 하면 되고, 템플릿에 레이블이
        더 있어도 됩니다.

  - id: cedar
    run: kubectl apply -f cedar.yaml
    ask: true
    expect:
      rejected: true
      pods:
        - {name: ash-*, owner: ReplicationController/ash}
        - {name: birch-*, count: 2, owner: ReplicationController/birch}
    explanation:
      en: >
        Refused. Pods made from this template would lack `tier`, so the controller would never
        count them and would make pods without end.
      ko: >
        거부됩니다. 이 템플릿으로 만든 파드에는 `tier`가 없어서, 컨트롤러가 그 파드를 세지 못하고
        끝없이 새로 만들게 되기 때문입니다.

  - id: elm
    run: kubectl apply -f elm.yaml
    ask: true
    expect:
      rejected: true
      pods:
        - {name: ash-*, owner: ReplicationController/ash}
        - {name: birch-*, count: 2, owner: ReplicationController/birch}
    explanation:
      en: >
        Refused. A ReplicationController's selector is a plain map of labels; `matchLabels` and
        `matchExpressions` belong to ReplicaSets and Deployments.
      ko: >
        거부됩니다. 레플리케이션 컨트롤러의 셀렉터는 단순한 레이블 맵입니다. `matchLabels`와
        `matchExpressions`는 레플리카셋과 디플로이먼트에서 씁니다.

  - id: fir
    run: kubectl apply -f fir.yaml
    ask: true
    expect:
      rejected: true
      pods:
        - {name: ash-*, owner: ReplicationController/ash}
        - {name: birch-*, count: 2, owner: ReplicationController/birch}
    explanation:
      en: >
        Refused. Only a ReplicationController fills in a missing selector. A ReplicaSet must state
        one.
      ko: >
        거부됩니다. 빠진 셀렉터를 채워 주는 것은 레플리케이션 컨트롤러뿐입니다. 레플리카셋에는
        셀렉터를 꼭 적어야 합니다.
