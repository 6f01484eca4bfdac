title: What a drain refuses, and the flags that allow it
images: {'done:1': completes}
nodes:
- node-a
- name: node-b
  taints:
  - {key: spare, value: x, effect: NoSchedule}
tags: [placement]
objects:
- apiVersion: apps/v1
  kind: Deployment
  metadata: {name: web}
  spec:
    replicas: 2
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
  metadata: {name: cache}
  spec:
    replicas: 1
    selector:
      matchLabels: {app: cache}
    template:
      metadata:
        labels: {app: cache}
      spec:
        containers:
        - {name: main, image: 'cache:1'}
        volumes:
        - name: tmp
          emptyDir: {}
- apiVersion: v1
  kind: Pod
  metadata:
    name: solo
    labels: {app: solo}
  spec:
    containers:
    - {name: main, image: 'solo:1'}
- apiVersion: v1
  kind: Pod
  metadata:
    name: both
    labels: {app: both}
  spec:
    containers:
    - {name: main, image: 'both:1'}
    volumes:
    - name: tmp
      emptyDir: {}
- apiVersion: v1
  kind: Pod
  metadata:
    name: done
    labels: {app: done}
  spec:
    containers:
    - {name: main, image: 'done:1'}
    restartPolicy: Never
steps:
- {run: kubectl taint node node-b spare-}
- {run: kubectl drain node-a --dry-run=client}
- {run: kubectl drain node-a --dry-run=client --force --delete-emptydir-data}
- {run: kubectl drain node-a --dry-run=server --force --delete-emptydir-data}
- {run: kubectl drain node-a}
- {run: kubectl drain node-a --force}
- {run: kubectl drain node-a --pod-selector=app=web}
- {run: kubectl drain node-a --delete-local-data}
- {run: kubectl drain}
- {run: kubectl drain node-z}
- {run: kubectl drain node-a --force --delete-emptydir-data --ignore-daemonsets}
- {run: kubectl drain node-a}
- {run: kubectl uncordon node-a}
