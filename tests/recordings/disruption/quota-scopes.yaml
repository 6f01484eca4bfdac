title: Scopes narrow what a quota counts
objects:
- apiVersion: v1
  kind: ResourceQuota
  metadata: {name: late}
  spec:
    hard: {pods: '1'}
    scopes: [Terminating]
steps:
- {run: kubectl create quota easy --hard=pods=1 --scopes=BestEffort}
- {run: 'kubectl run a --image=x:1'}
- {run: 'kubectl run b --image=x:1'}
- apply:
    apiVersion: v1
    kind: Pod
    metadata:
      name: c
      labels: {app: c}
    spec:
      containers:
      - name: main
        image: c:1
        resources:
          requests: {cpu: '1'}
      activeDeadlineSeconds: 9999
- apply:
    apiVersion: v1
    kind: Pod
    metadata:
      name: d
      labels: {app: d}
    spec:
      containers:
      - name: main
        image: d:1
        resources:
          requests: {cpu: '1'}
      activeDeadlineSeconds: 9999
- apply:
    apiVersion: v1
    kind: Pod
    metadata:
      name: e
      labels: {app: e}
    spec:
      containers:
      - name: main
        image: e:1
        resources:
          requests: {cpu: '1'}
- {run: kubectl describe quota}
- {run: kubectl get quota}
