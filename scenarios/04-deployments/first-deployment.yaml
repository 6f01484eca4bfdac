title: A Deployment and what it makes
description: >
  You create a Deployment and then work on the objects below it. Say which pods exist after each
  command, and who owns each one directly.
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
    explanation: >
      A Deployment owns no pods. It makes a ReplicaSet, named after it and a hash of the
      template, and that ReplicaSet makes and owns the pods.

  - id: delete-below
    run: kubectl delete replicasets -l app=web
    ask: {points: 2}
    expect:
      pods:
        - {name: web-*, count: 2, owner: ReplicaSet/web-#1, born: 2}
      workloads:
        - {name: Deployment/web, owner: none, desired: 2}
        - {name: ReplicaSet/web-#1, owner: Deployment/web, desired: 2}
    explanation: >
      The pods are deleted with their ReplicaSet. The Deployment makes the ReplicaSet again,
      under the same name since the template is the same, and it makes two new pods.

  - id: delete
    run: kubectl delete deployment web
    ask: true
    expect:
      pods: []
      workloads: []
    explanation: >
      Deletion runs down the chain of owners: the Deployment, its ReplicaSet, and the pods.
