title: Autoscalers whose target is missing, shared or cannot be scaled
objects:
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web}
    spec:
      replicas: 3
      selector: {matchLabels: {app: web}}
      template:
        metadata: {labels: {app: web}}
        spec:
          containers: [{name: main, image: "web:1", resources: {requests: {cpu: 100m}}}]
steps:
  - apply:
      apiVersion: autoscaling/v2
      kind: HorizontalPodAutoscaler
      metadata: {name: lost}
      spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: nope}, maxReplicas: 3}
  - apply:
      apiVersion: autoscaling/v2
      kind: HorizontalPodAutoscaler
      metadata: {name: daemon}
      spec: {scaleTargetRef: {apiVersion: apps/v1, kind: DaemonSet, name: web}, maxReplicas: 3}
  - apply:
      apiVersion: autoscaling/v2
      kind: HorizontalPodAutoscaler
      metadata: {name: odd}
      spec: {scaleTargetRef: {apiVersion: apps/v1, kind: deployment, name: web}, maxReplicas: 3}
  - apply:
      apiVersion: autoscaling/v2
      kind: HorizontalPodAutoscaler
      metadata: {name: old}
      spec: {scaleTargetRef: {apiVersion: extensions/v1beta1, kind: Deployment, name: web}, maxReplicas: 3}
  - wait: 16s
  - run: kubectl get hpa lost -o jsonpath='{.status.conditions[*].message}'
  - run: kubectl get hpa daemon -o jsonpath='{.status.conditions[*].message}'
  - run: kubectl get hpa odd -o jsonpath='{.status.conditions[*].message}'
  - run: kubectl get hpa old -o jsonpath='{.status.conditions[*].message}'
  - apply:
      apiVersion: autoscaling/v2
      kind: HorizontalPodAutoscaler
      metadata: {name: beta}
      spec: {scaleTargetRef: {apiVersion: apps/v1beta1, kind: Deployment, name: web}, maxReplicas: 2}
  - wait: 16s
  - apply:
      apiVersion: autoscaling/v2
      kind: HorizontalPodAutoscaler
      metadata: {name: twin}
      spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}, maxReplicas: 5}
  - wait: 32s
  - run: kubectl get hpa twin -o jsonpath='{.status.conditions[*].reason}'
  - run: kubectl get hpa
