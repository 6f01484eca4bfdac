title: In, NotIn, Exists and DoesNotExist
description: >
  Four pods with different labels are running, none with an owner. You create four ReplicaSets,
  one for each operator of `matchExpressions`. After each, say which pods exist and who owns
  them.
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
    explanation: >
      `In` needs the key, with one of the listed values. Only `ash` has that, so `red` adopts it
      and makes one pod.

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
    explanation: >
      `NotIn` also matches a pod that lacks the key, so `green` adopts `cedar`. The pods of
      `red` match too, but they already have a controller.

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
    explanation: >
      `Exists` matches any value. Of the pods with an `app` label, only `birch` is still free.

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
    explanation: >
      `elm` has no `app` label and no owner, so `gold` adopts it and makes one pod.
