title: Nodes, and events that are combined or dropped
nodes:
  - {name: node-1, labels: {node-role.kubernetes.io/worker: ""}}
  - {name: node-2, taints: [{key: spare, value: "yes", effect: NoSchedule}]}
objects:
  - {apiVersion: v1, kind: Pod, metadata: {name: sized}, spec: {containers: [{name: c, image: nginx, resources: {limits: {cpu: 500m, memory: 512Mi}}}]}}
steps:
  - run: kubectl cordon node-2
  - run: kubectl get nodes -o wide
  - run: kubectl describe node node-1
  - run: kubectl get pod sized -o jsonpath={.status.qosClass}
  - run: kubectl run lost --image=nginx --overrides='{"spec":{"nodeSelector":{"disk":"ssd"}}}'
  - run: kubectl describe pod lost
  - run: kubectl create deployment many --image=nginx --replicas=30
  - run: kubectl get events --field-selector reason=SuccessfulCreate -o custom-columns=COUNT:.count,REASON:.reason
