title:
  en: Four ways to write a label value
  ko: 레이블 값을 쓰는 네 가지 방법
description:
  en: >
    Four pods differ only in their names and in how one label is written. For each file, say
    whether it is refused, and which pods exist afterwards.
  ko: >
    네 파드는 이름과 레이블 하나를 쓴 방식만 다릅니다. 파일마다 거부되는지, 그 뒤에 어떤 파드가
    있는지 답하세요.
tags: [pods, validation]
allow: [catches-nothing] # tests how YAML is read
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
    explanation:
      en: >
        A label value is a string, and the quotes make this one.
      ko: >
        레이블 값은 문자열이어야 하고, 이 값은 따옴표가 있으므로 문자열입니다.

  - id: birch
    run: kubectl apply -f birch.yaml
    ask: true
    expect:
      rejected: true
      pods:
        - {name: ash, owner: none}
    explanation:
      en: >
        Refused. kubectl reads YAML 1.1, where a bare `yes`, `no`, `on` or `off` is a boolean,
        like `true` and `false`. Write `"yes"`.
      ko: >
        거부됩니다. kubectl이 읽는 YAML 1.1에서는 따옴표 없는 `yes`, `no`, `on`, `off`가 `true`,
        `false`처럼 불리언입니다. `"yes"`라고 쓰세요.

  - id: cedar
    run: kubectl apply -f cedar.yaml
    ask: true
    expect:
      rejected: true
      pods:
        - {name: ash, owner: none}
    explanation:
      en: >
        Refused. A bare `1.10` is the number 1.1, and Kubernetes does not turn numbers into
        strings. Write `"1.10"`.
      ko: >
        거부됩니다. 따옴표 없는 `1.10`은 숫자 1.1이고, 쿠버네티스는 숫자를 문자열로 바꿔 주지
        않습니다. `"1.10"`이라고 쓰세요.

  - id: elm
    run: kubectl apply -f elm.yaml
    ask: true
    expect:
      pods:
        - {name: ash, owner: none}
        - {name: elm, owner: none, labels: {version: 1.10.2}}
    explanation:
      en: >
        With two dots it cannot be a number, so YAML reads it as a string even without quotes.
      ko: >
        점이 두 개면 숫자일 수 없으므로 따옴표가 없어도 YAML이 문자열로 읽습니다.
