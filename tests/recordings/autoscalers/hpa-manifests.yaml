title: Autoscalers from manifests
objects:
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web}
    spec:
      replicas: 5
      selector: {matchLabels: {app: web}}
      template:
        metadata: {labels: {app: web}}
        spec:
          containers: [{name: main, image: "web:1", resources: {requests: {cpu: 100m}}}]
steps:
  - apply:
      apiVersion: autoscaling/v2
      kind: HorizontalPodAutoscaler
      metadata: {name: empty}
      spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}, maxReplicas: 3, behavior: {scaleDown: {policies: []}}}
  - apply:
      apiVersion: autoscaling/v2
      kind: HorizontalPodAutoscaler
      metadata: {name: lost}
      spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: nope}, maxReplicas: 3}
  - run: kubectl describe hpa lost
  - apply:
      apiVersion: autoscaling/v2
      kind: HorizontalPodAutoscaler
      metadata: {name: groupless}
      spec: {scaleTargetRef: {kind: Deployment, name: web}, maxReplicas: 3}
  - run: kubectl describe hpa groupless
  - apply:
      apiVersion: autoscaling/v2
      kind: HorizontalPodAutoscaler
      metadata: {name: daemon}
      spec: {scaleTargetRef: {apiVersion: apps/v1, kind: DaemonSet, name: web}, maxReplicas: 3}
  - run: kubectl describe hpa daemon
  - apply:
      apiVersion: autoscaling/v2
      kind: HorizontalPodAutoscaler
      metadata: {name: beta}
      spec: {scaleTargetRef: {apiVersion: apps/v1beta1, kind: Deployment, name: web}, maxReplicas: 4}
  - run: kubectl describe hpa beta
  - run: kubectl delete hpa beta
  - apply:
      apiVersion: autoscaling/v2
      kind: HorizontalPodAutoscaler
      metadata: {name: slow}
      spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}, maxReplicas: 3, behavior: {scaleDown: {selectPolicy: Disabled, stabilizationWindowSeconds: 60}}}
  - run: kubectl describe hpa slow
  - run: kubectl delete hpa slow
  - apply:
      apiVersion: autoscaling/v1
      kind: HorizontalPodAutoscaler
      metadata: {name: old}
      spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}, minReplicas: 1, maxReplicas: 2, targetCPUUtilizationPercentage: 50}
  - run: kubectl get hpa
  - apply:
      apiVersion: autoscaling/v2
      kind: HorizontalPodAutoscaler
      metadata: {name: twin}
      spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}, minReplicas: 1, maxReplicas: 2}
  - run: kubectl describe hpa twin
