title: Starting pods by hand next to a ReplicaSet
description: >
  A ReplicaSet runs three pods. You start two more by hand, from an image that runs but never
  turns ready. Say which pods exist after each command, and who owns them.
tags: [replicaset]
images:
  "app:slow": never-ready
files:
  frontend.yaml: |
    apiVersion: apps/v1
    kind: ReplicaSet
    metadata:
      name: frontend
    spec:
      replicas: 3
      selector:
        matchLabels: {tier: frontend}
      template:
        metadata:
          labels: {tier: frontend}
        spec:
          containers:
            - name: nginx
              image: nginx:1.27
objects: [frontend.yaml]
steps:
  - id: run-first
    run: kubectl run first --image=app:slow --labels=tier=frontend
    ask: {points: 2}
    expect:
      pods:
        - {name: frontend-*, count: 3, owner: ReplicaSet/frontend, born: 0}
    explanation: >
      The command succeeds, but the new pod matches the selector and has no owner, so the
      ReplicaSet adopts it. That makes four where three are wanted. A pod that is not ready goes
      before one that is, so `first` is deleted at once.

  - id: run-second
    run: kubectl run second --image=app:slow --labels=tier=backend
    ask: true
    expect:
      pods:
        - {name: frontend-*, count: 3, owner: ReplicaSet/frontend, born: 0}
        - {name: second, owner: none, ready: false}
    explanation: >
      `tier=backend` does not match the selector, so the ReplicaSet neither counts this pod nor
      touches it.
