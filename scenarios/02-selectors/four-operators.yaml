title:
  en: In, NotIn, Exists and DoesNotExist
  ko: In, NotIn, Exists, DoesNotExist 연산자
description:
  en: >
    Four pods with different labels are running, none with an owner. You create four ReplicaSets,
    one for each operator of `matchExpressions`. After each, say which pods exist and who owns
    them.
  ko: >
    레이블이 서로 다르고 소유자가 없는 파드 네 개가 실행 중입니다. `matchExpressions`의 연산자마다
    하나씩 레플리카셋 네 개를 만듭니다. 그때마다 어떤 파드가 있고 소유자는 무엇인지 답하세요.
tags: [replicaset, ownership, expressions]
files:
  pods.yaml: |
    apiVersion: v1
    kind: Pod
    metadata:
      name: ash
      labels: {app: shop, env: dev}
    spec:
      containers:
        - name: nginx
          image: nginx:1.27
    ---
    apiVersion: v1
    kind: Pod
    metadata:
      name: birch
      labels: {app: shop, env: test}
    spec:
      containers:
        - name: nginx
          image: nginx:1.27
    ---
    apiVersion: v1
    kind: Pod
    metadata:
      name: cedar
      labels: {app: shop}
    spec:
      containers:
        - name: nginx
          image: nginx:1.27
    ---
    apiVersion: v1
    kind: Pod
    metadata:
      name: elm
      labels: {env: test}
    spec:
      containers:
        - name: nginx
          image: nginx:1.27
  red.yaml: |
    apiVersion: apps/v1
    kind: ReplicaSet
    metadata:
      name: red
    spec:
      replicas: 2
      selector:
        matchExpressions:
          - {key: env, operator: In, values: [dev, prod]}
      template:
        metadata:
          labels: {env: prod}
        spec:
          containers:
            - name: nginx
              image: nginx:1.27
  green.yaml: |
    apiVersion: apps/v1
    kind: ReplicaSet
    metadata:
      name: green
    spec:
      replicas: 2
      selector:
        matchExpressions:
          - {key: env, operator: NotIn, values: [test, staging]}
      template:
        metadata:
          labels: {app: green}
        spec:
          containers:
            - name: nginx
              image: nginx:1.27
  blue.yaml: |
    apiVersion: apps/v1
    kind: ReplicaSet
    metadata:
      name: blue
    spec:
      replicas: 2
      selector:
        matchExpressions:
          - {key: app, operator: Exists}
      template:
        metadata:
          labels: {app: blue}
        spec:
          containers:
            - name: nginx
              image: nginx:1.27
  gold.yaml: |
    apiVersion: apps/v1
    kind: ReplicaSet
    metadata:
      name: gold
    spec:
      replicas: 2
      selector:
        matchExpressions:
          - {key: app, operator: DoesNotExist}
      template:
        metadata:
          labels: {role: gold}
        spec:
          containers:
            - name: nginx
              image: nginx:1.27
objects: [pods.yaml]
steps:
  - id: in
    run: kubectl apply -f red.yaml
    ask: true
    expect:
      pods:
        - {name: ash, owner: ReplicaSet/red}
        - {name: birch, owner: none}
        - {name: cedar, owner: none}
        - {name: elm, owner: none}
        - {name: red-*, owner: ReplicaSet/red}
    explanation:
      en: >
        `In` needs the key, with one of the listed values. Only `ash` has that, so `red` adopts it
        and makes one pod.
      ko: >
        `In`은 키가 있고 그 값이 목록에 있어야 일치합니다. `ash`만 해당하므로 `red`는 이 파드를
        입양하고 하나를 만듭니다.

  - id: not-in
    run: kubectl apply -f green.yaml
    ask: {points: 2}
    expect:
      pods:
        - {name: ash, owner: ReplicaSet/red}
        - {name: birch, owner: none}
        - {name: cedar, owner: ReplicaSet/green}
        - {name: elm, owner: none}
        - {name: red-*, owner: ReplicaSet/red}
        - {name: green-*, owner: ReplicaSet/green}
    explanation:
      en: >
        `NotIn` also matches a pod that lacks the key, so `green` adopts `cedar`. The pods of
        `red` match too, but they already have a controller.
      ko: >
        `NotIn`은 키가 아예 없는 파드와도 일치하므로 `green`이 `cedar`를 입양합니다. `red`의
        파드도 일치하지만 이미 컨트롤러가 있습니다.

  - id: exists
    run: kubectl apply -f blue.yaml
    ask: true
    expect:
      pods:
        - {name: ash, owner: ReplicaSet/red}
        - {name: birch, owner: ReplicaSet/blue}
        - {name: cedar, owner: ReplicaSet/green}
        - {name: elm, owner: none}
        - {name: red-*, owner: ReplicaSet/red}
        - {name: green-*, owner: ReplicaSet/green}
        - {name: blue-*, owner: ReplicaSet/blue}
    explanation:
      en: >
        `Exists` matches any value. Of the pods with an `app` label, only `birch` is still free.
      ko: >
        `Exists`는 값이 무엇이든 일치합니다. `app` 레이블이 있는 파드 중 소유자가 없는 것은
        `birch`뿐입니다.

  - id: does-not-exist
    run: kubectl apply -f gold.yaml
    ask: true
    expect:
      pods:
        - {name: ash, owner: ReplicaSet/red}
        - {name: birch, owner: ReplicaSet/blue}
        - {name: cedar, owner: ReplicaSet/green}
        - {name: elm, owner: ReplicaSet/gold}
        - {name: red-*, owner: ReplicaSet/red}
        - {name: green-*, owner: ReplicaSet/green}
        - {name: blue-*, owner: ReplicaSet/blue}
        - {name: gold-*, owner: ReplicaSet/gold}
    explanation:
      en: >
        `elm` has no `app` label and no owner, so `gold` adopts it and makes one pod.
      ko: >
        `elm`은 `app` 레이블도 소유자도 없으므로 `gold`가 입양하고, 파드 하나를 더 만듭니다.
