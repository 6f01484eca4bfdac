title: A budget cannot count the pods of a Job
nodes:
- node-a
- name: node-b
  taints:
  - {key: spare, value: x, effect: NoSchedule}
tags: [placement]
objects:
- apiVersion: batch/v1
  kind: Job
  metadata: {name: work}
  spec:
    parallelism: 2
    template:
      metadata:
        labels: {app: work}
      spec:
        restartPolicy: Never
        containers:
        - {name: main, image: 'work:1'}
- apiVersion: policy/v1
  kind: PodDisruptionBudget
  metadata: {name: work}
  spec:
    selector:
      matchLabels: {app: work}
    maxUnavailable: 1
steps:
- {run: kubectl taint node node-b spare-}
- {run: kubectl get pdb}
- {run: kubectl drain node-a --timeout=3s}
- {run: kubectl delete pdb work}
- {run: kubectl drain node-a}
