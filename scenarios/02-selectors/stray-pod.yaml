title: A pod that was there first
description: >
  The pod `stray` is running. You create a ReplicaSet, and later change the pod's label twice.
  Say which pods exist after each command, and who owns them.
tags: [replicaset, ownership]
files:
  stray.yaml: |
    apiVersion: v1
    kind: Pod
    metadata:
      name: stray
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
objects: [stray.yaml]
steps:
  - id: create
    run: kubectl apply -f web.yaml
    ask: {points: 2}
    expect:
      pods:
        - {name: stray, owner: ReplicaSet/web}
        - {name: web-*, count: 2, owner: ReplicaSet/web}
    explanation: >
      A ReplicaSet claims every pod that matches its selector and has no controller, whoever
      made it. It adopts `stray` and makes only two more.

  - run: kubectl describe pod stray
    expect:
      output: ReplicaSet/web

  - id: edit-label
    run: kubectl edit pod stray
    edit: {metadata: {labels: {app: other}}}
    ask: {points: 2}
    expect:
      pods:
        - {name: stray, owner: none, labels: {app: other}}
        - {name: web-*, count: 3, owner: ReplicaSet/web}
    explanation: >
      Ownership lasts only while the labels match. The ReplicaSet releases `stray`, which keeps
      running, and makes a pod to fill the gap. `kubectl describe` now prints no `Controlled By`
      line at all for `stray`.

  - run: kubectl describe pod stray

  - id: scale
    run: kubectl scale replicaset web --replicas=0
    ask: true
    expect:
      pods:
        - {name: stray, owner: none}
    explanation: >
      The ReplicaSet deletes its own three pods. `stray` is no longer one of them.

  - id: label
    run: kubectl label pod stray app=web --overwrite
    ask: {points: 2}
    expect:
      pods: []
    explanation: >
      `stray` matches again and is adopted again. The ReplicaSet wants no pods, so it deletes
      it.
