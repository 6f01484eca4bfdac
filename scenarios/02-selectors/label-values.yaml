title: Four ways to write a label value
description: >
  Four pods differ only in their names and in how one label is written. For each file, say
  whether it is refused, and which pods exist afterwards.
tags: [pods, validation]
files:
  ash.yaml: |
    apiVersion: v1
    kind: Pod
    metadata:
      name: ash
      labels: {cache: "false"}
    spec:
      containers:
        - name: nginx
          image: nginx:1.27
  birch.yaml: |
    apiVersion: v1
    kind: Pod
    metadata:
      name: birch
      labels: {cache: yes}
    spec:
      containers:
        - name: nginx
          image: nginx:1.27
  cedar.yaml: |
    apiVersion: v1
    kind: Pod
    metadata:
      name: cedar
      labels: {version: 1.10}
    spec:
      containers:
        - name: nginx
          image: nginx:1.27
  elm.yaml: |
    apiVersion: v1
    kind: Pod
    metadata:
      name: elm
      labels: {version: 1.10.2}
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
        - {name: ash, owner: none, labels: {cache: "false"}}
    explanation: >
      A label value is a string, and the quotes make this one.

  - id: birch
    run: kubectl apply -f birch.yaml
    ask: true
    expect:
      rejected: true
      pods:
        - {name: ash, owner: none}
    explanation: >
      Refused. kubectl reads YAML 1.1, where a bare `yes`, `no`, `on` or `off` is a boolean,
      like `true` and `false`. Write `"yes"`.

  - id: cedar
    run: kubectl apply -f cedar.yaml
    ask: true
    expect:
      rejected: true
      pods:
        - {name: ash, owner: none}
    explanation: >
      Refused. A bare `1.10` is the number 1.1, and Kubernetes does not turn numbers into
      strings. Write `"1.10"`.

  - id: elm
    run: kubectl apply -f elm.yaml
    ask: true
    expect:
      pods:
        - {name: ash, owner: none}
        - {name: elm, owner: none, labels: {version: 1.10.2}}
    explanation: >
      With two dots it cannot be a number, so YAML reads it as a string even without quotes.
