# Students see the title, the description, the files and the commands. They never see
# `expect`, or the comments outside `files`.
title: A pod is deleted
description: >
  You create a ReplicaSet and delete one of its pods. Say which pods exist, and who owns them.
files:
  web.yaml: |
    apiVersion: apps/v1
    kind: ReplicaSet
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
  # A step has one action. The cluster settles after each.
  - run: kubectl apply -f web.yaml

  - id: delete
    # `web-#any` is any one of the pods, whose real names end in random letters.
    run: kubectl delete pod web-#any
    # This makes the step a question. kubedrill works out the key.
    ask: {points: 2}
    # What you believe happens; `run` and `check` fail if it does not. `*` is the random part.
    expect:
      pods:
        - {name: web-*, count: 2, owner: ReplicaSet/web}
    # Students read this after grading.
    explanation: >
      `replicas: 2` is a state to keep. The ReplicaSet counts one pod, and makes another.
