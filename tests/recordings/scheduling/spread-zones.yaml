title: A spread constraint counts a zone that cannot take the pod
tags: [placement, uncertain]
nodes:
- name: a
  labels: {topology.kubernetes.io/zone: x}
- name: b
  labels: {topology.kubernetes.io/zone: y}
- name: c
  labels: {topology.kubernetes.io/zone: z}
  taints:
  - {key: k, value: v, effect: NoSchedule}
- {name: d}
steps:
- apply:
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web}
    spec:
      replicas: 4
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
            maxSkew: 1
            whenUnsatisfiable: DoNotSchedule
- apply:
    apiVersion: v1
    kind: Pod
    metadata:
      name: one
      labels: {app: web}
    spec:
      containers:
      - {name: main, image: 'app:1'}
      topologySpreadConstraints:
      - labelSelector:
          matchLabels: {app: web}
        topologyKey: topology.kubernetes.io/zone
        maxSkew: 1
        whenUnsatisfiable: DoNotSchedule
- {run: 'kubectl get pod one -o jsonpath=''{.status.conditions[0].message}'''}
- {run: kubectl delete pod one}
- apply:
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: honor}
    spec:
      replicas: 4
      selector:
        matchLabels: {app: honor}
      template:
        metadata:
          labels: {app: honor}
        spec:
          containers:
          - {name: main, image: 'app:1'}
          topologySpreadConstraints:
          - labelSelector:
              matchLabels: {app: honor}
            topologyKey: topology.kubernetes.io/zone
            maxSkew: 1
            whenUnsatisfiable: DoNotSchedule
            nodeTaintsPolicy: Honor
- {run: kubectl taint node c k-}
