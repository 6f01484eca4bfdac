title: Whole objects, and pods in trouble
images: {missing: pull-error}
objects:
  - {apiVersion: v1, kind: Pod, metadata: {name: held, finalizers: [example.com/hold]}, spec: {containers: [{name: c, image: nginx}]}}
  - {apiVersion: v1, kind: ReplicationController, metadata: {name: denied}, spec: {template: {metadata: {labels: {app: denied}}, spec: {serviceAccountName: nobody, containers: [{name: c, image: nginx}]}}}}
steps:
  - run: kubectl create deployment web --image=nginx
  - run: kubectl get deployment,rs -o yaml
  - run: kubectl get pods -l app=web -o json
  - run: kubectl describe rc denied --show-events=false
  - run: kubectl set image deployment/web nginx=missing
  - run: kubectl describe deployment web
  - run: kubectl rollout pause deployment/web
  - run: kubectl get deployment web -o jsonpath='{range .status.conditions[*]}{.type}={.status} {.message}{"\n"}{end}'
  - run: kubectl delete pod held --wait=false
  - run: kubectl get pods held
  - run: kubectl get pods,rs --sort-by .metadata.name
  - run: kubectl get pods -l app --sort-by '.spec.containers[0].image' -o custom-columns=IMAGE:.spec.containers[0].image --no-headers
  - run: kubectl get events --field-selector reason=ScalingReplicaSet -o custom-columns=MESSAGE:.message
  - run: kubectl get
