title: Five selectors, five templates
description: >
  Each file pairs a selector with a pod template in its own way. For each, say whether it is
  refused, and which pods exist afterwards.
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
    expect:
      pods:
        - {name: ash-*, owner: ReplicationController/ash}
    explanation: >
      A ReplicationController without a selector takes its template's labels as one, and
      `replicas` is 1 by default.

  - id: birch
    run: kubectl apply -f birch.yaml
    ask: true
    expect:
      pods:
        - {name: ash-*, owner: ReplicationController/ash}
        - {name: birch-*, count: 2, owner: ReplicationController/birch}
    explanation: >
      The selector need not equal the template's labels. It must match them, and the template
      may have more.

  - id: cedar
    run: kubectl apply -f cedar.yaml
    ask: true
    expect:
      rejected: true
      pods:
        - {name: ash-*, owner: ReplicationController/ash}
        - {name: birch-*, count: 2, owner: ReplicationController/birch}
    explanation: >
      Refused. Pods made from this template would lack `tier`, so the controller would never
      count them and would make pods without end.

  - id: elm
    run: kubectl apply -f elm.yaml
    ask: true
    expect:
      rejected: true
      pods:
        - {name: ash-*, owner: ReplicationController/ash}
        - {name: birch-*, count: 2, owner: ReplicationController/birch}
    explanation: >
      Refused. A ReplicationController's selector is a plain map of labels; `matchLabels` and
      `matchExpressions` belong to ReplicaSets and Deployments.

  - id: fir
    run: kubectl apply -f fir.yaml
    ask: true
    expect:
      rejected: true
      pods:
        - {name: ash-*, owner: ReplicationController/ash}
        - {name: birch-*, count: 2, owner: ReplicationController/birch}
    explanation: >
      Refused. Only a ReplicationController fills in a missing selector. A ReplicaSet must state
      one.
