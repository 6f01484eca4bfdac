title: The older annotation also makes a class the default
nodes: [node-1]
objects:
  - apiVersion: storage.k8s.io/v1
    kind: StorageClass
    metadata:
      name: old-style
      annotations: {storageclass.beta.kubernetes.io/is-default-class: "true"}
    provisioner: kubernetes.io/no-provisioner
    volumeBindingMode: WaitForFirstConsumer
steps:
  - wait: 2s
  - apply:
      apiVersion: v1
      kind: PersistentVolumeClaim
      metadata: {name: data}
      spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
  - run: kubectl get pvc data -o jsonpath={.spec.storageClassName}
