title: The same missed wake-up of a Recreate rollout, beside a DaemonSet
nodes: [{name: a, cpu: 1, labels: {zone: x}}, {name: b, cpu: 2, labels: {zone: y, disk: ssd}}]
tags: [placement, uncertain]
images: {'app:missing': pull-error, 'app:sick': never-ready, 'app:done': completes}
steps:
  - run: kubectl run web-1 --image=app:1 --labels=app=web
  - apply: {apiVersion: apps/v1, kind: Deployment, metadata: {name: web}, spec: {replicas: 3, strategy: {type: Recreate}, selector: {matchLabels: {app: web}}, template: {metadata: {labels: {app: web}}, spec: {containers: [{name: main, image: 'app:1'}]}}}}
  - apply: {apiVersion: apps/v1, kind: DaemonSet, metadata: {name: agent}, spec: {updateStrategy: {rollingUpdate: {maxUnavailable: 2}}, selector: {matchLabels: {app: agent}}, template: {metadata: {labels: {app: agent}}, spec: {containers: [{name: main, image: 'app:1'}]}}}}
  - run: kubectl uncordon a
  - evict: web-#1-#any
  - run: kubectl set image deployment/web main=app:missing
