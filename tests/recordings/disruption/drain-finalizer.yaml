title: A drain waits for a pod that a finalizer holds
nodes: [node-a]
tags: [placement]
objects:
- apiVersion: v1
  kind: Pod
  metadata:
    name: held
    finalizers: [example.com/hold]
  spec:
    containers:
    - {name: main, image: 'held:1'}
steps:
- {run: kubectl drain node-a --force --timeout=3s}
- {run: kubectl drain node-a --force --skip-wait-for-delete-timeout=1}
- {run: kubectl drain node-a --force --timeout=2s --disable-eviction}
