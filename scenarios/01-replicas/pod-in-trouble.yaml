title: Three things go wrong with a pod
description: >
  A ReplicaSet with one replica has adopted the pod `ash`. Its container exits, then its
  readiness probe fails, and then the kubelet evicts it. Each time, list the pods that `kubectl
  get pods` shows, with their owners.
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
    explanation: >
      `restartPolicy` is `Always` by default, so the kubelet restarts the container inside the
      same pod. The ReplicaSet still counts one pod and does nothing.

  - id: probe
    unready: ash
    ask: true
    expect:
      pods:
        - {name: ash, owner: ReplicaSet/web, ready: false}
    explanation: >
      A pod that is not ready gets no traffic from Services, but it still counts as a replica.
      No replacement is made.

  - id: evict
    evict: ash
    ask: {points: 2}
    expect:
      pods:
        - {name: ash, owner: ReplicaSet/web, status: Evicted}
        - {name: web-*, owner: ReplicaSet/web, status: Running}
    explanation: >
      An evicted pod has failed for good and no longer counts, so the ReplicaSet makes a new
      one. It does not delete the failed pod, which stays in the list.
