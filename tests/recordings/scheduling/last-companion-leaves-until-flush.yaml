nodes: [{name: a, labels: {zone: east}}, {name: b, labels: {zone: west}}]
tags: [placement]
steps:
  - apply: {apiVersion: v1, kind: Pod, metadata: {name: first, labels: {app: group}}, spec: {nodeSelector: {zone: east}, containers: [{name: main, image: 'app:1'}]}}
  - apply: {apiVersion: v1, kind: Pod, metadata: {name: second, labels: {app: group}}, spec: {nodeSelector: {zone: west}, affinity: {podAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: zone, labelSelector: {matchLabels: {app: group}}}]}}, containers: [{name: main, image: 'app:1'}]}}
  - run: kubectl delete pod first
  - wait: 240s
  - wait: 100s
