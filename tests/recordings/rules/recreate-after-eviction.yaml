title: A Recreate rollout with an evicted pod may miss that its old pods have gone
tags: [uncertain]
images: {'app:missing': pull-error, 'app:sick': never-ready, 'app:done': completes}
steps:
  - apply: {apiVersion: apps/v1, kind: Deployment, metadata: {name: web}, spec: {replicas: 3, strategy: {type: Recreate}, selector: {matchLabels: {app: web}}, template: {metadata: {labels: {app: web}}, spec: {containers: [{name: main, image: 'app:1'}]}}}}
  - run: kubectl delete pod web-#2-#any
  - run: kubectl scale deployment/web --replicas=3
  - run: kubectl set image deployment/web main=app:2
  - evict: web-#2-#any
  - run: kubectl set image deployment/web main=app:missing
