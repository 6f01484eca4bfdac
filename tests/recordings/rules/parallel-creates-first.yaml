title: A Parallel StatefulSet's new pod may be placed before its old one is deleted
nodes: [{name: a, labels: {zone: x}}, {name: b, labels: {zone: y}}]
tags: [placement, uncertain]
images: {'app:missing': pull-error, 'app:sick': never-ready, 'app:done': completes}
steps:
  - apply: {apiVersion: apps/v1, kind: StatefulSet, metadata: {name: db}, spec: {replicas: 2, volumeClaimTemplates: [{metadata: {name: data}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}], selector: {matchLabels: {app: db}}, template: {metadata: {labels: {app: db}}, spec: {containers: [{name: main, image: 'app:1'}]}}}}
  - run: kubectl delete statefulset/db --cascade=orphan --timeout=5s
  - apply: {apiVersion: apps/v1, kind: StatefulSet, metadata: {name: db}, spec: {replicas: 2, podManagementPolicy: Parallel, ordinals: {start: 1}, revisionHistoryLimit: 1, selector: {matchLabels: {app: db}}, template: {metadata: {labels: {app: db}}, spec: {topologySpreadConstraints: [{maxSkew: 1, topologyKey: zone, whenUnsatisfiable: DoNotSchedule, labelSelector: {matchLabels: {app: db}}}], containers: [{name: main, image: 'app:2'}]}}}}
  - run: kubectl rollout restart statefulset/db
  - run: kubectl set image statefulset/db main=app:missing
  - run: kubectl set image statefulset/db main=app:2
