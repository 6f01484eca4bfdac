title: minDomains, and ScheduleAnyway
tags: [placement]
nodes:
- name: a
  labels: {topology.kubernetes.io/zone: x}
- name: b
  labels: {topology.kubernetes.io/zone: y}
- {name: d}
steps:
- apply:
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web}
    spec:
      replicas: 5
      selector:
        matchLabels: {app: web}
      template:
        metadata:
          labels: {app: web}
        spec:
          containers:
          - {name: main, image: 'app:1'}
          topologySpreadConstraints:
          - labelSelector:
              matchLabels: {app: web}
            topologyKey: topology.kubernetes.io/zone
            maxSkew: 2
            whenUnsatisfiable: DoNotSchedule
            minDomains: 3
- apply:
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: soft}
    spec:
      replicas: 4
      selector:
        matchLabels: {app: soft}
      template:
        metadata:
          labels: {app: soft}
        spec:
          containers:
          - {name: main, image: 'app:1'}
          topologySpreadConstraints:
          - labelSelector:
              matchLabels: {app: soft}
            topologyKey: topology.kubernetes.io/zone
            maxSkew: 1
            whenUnsatisfiable: ScheduleAnyway
