title: What budgets report
objects:
- apiVersion: apps/v1
  kind: Deployment
  metadata: {name: web}
  spec:
    replicas: 5
    selector:
      matchLabels: {app: web}
    template:
      metadata:
        labels: {app: web}
      spec:
        containers:
        - {name: main, image: 'web:1'}
- apiVersion: apps/v1
  kind: Deployment
  metadata: {name: api}
  spec:
    replicas: 5
    selector:
      matchLabels: {app: api}
    template:
      metadata:
        labels: {app: api}
      spec:
        containers:
        - {name: main, image: 'api:1'}
- apiVersion: apps/v1
  kind: Deployment
  metadata: {name: db}
  spec:
    replicas: 1
    selector:
      matchLabels: {app: db}
    template:
      metadata:
        labels: {app: db}
      spec:
        containers:
        - {name: main, image: 'db:1'}
- apiVersion: v1
  kind: Pod
  metadata:
    name: solo
    labels: {app: solo}
  spec:
    containers:
    - {name: main, image: 'solo:1'}
- apiVersion: policy/v1
  kind: PodDisruptionBudget
  metadata: {name: half}
  spec:
    selector:
      matchLabels: {app: web}
    minAvailable: 50%
- apiVersion: policy/v1
  kind: PodDisruptionBudget
  metadata: {name: most}
  spec:
    selector:
      matchLabels: {app: api}
    maxUnavailable: 30%
- apiVersion: policy/v1
  kind: PodDisruptionBudget
  metadata: {name: solo}
  spec:
    selector:
      matchLabels: {app: solo}
    maxUnavailable: 1
- apiVersion: policy/v1
  kind: PodDisruptionBudget
  metadata: {name: none}
  spec:
    selector:
      matchLabels: {app: none}
    minAvailable: 1
- apiVersion: policy/v1
  kind: PodDisruptionBudget
  metadata: {name: blank}
  spec:
    selector:
      matchLabels: {app: db}
steps:
- {run: kubectl create pdb bare --selector=app=solo --min-available=1}
- {run: kubectl get pdb}
- {unready: web-#1-#any}
- {run: kubectl get pdb}
- {run: kubectl describe pdb half}
- {run: 'kubectl get pdb most -o jsonpath={.status.expectedPods},{.status.desiredHealthy},{.status.currentHealthy},{.status.conditions[0].reason}'}
- {run: kubectl delete pod solo}
- {run: kubectl get pdb bare}
