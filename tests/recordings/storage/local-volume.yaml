title: A local volume binds once a pod wants it, and holds the pod to its node
nodes: [a, b]
tags: [placement]
steps:
  - apply: {apiVersion: storage.k8s.io/v1, kind: StorageClass, metadata: {name: local}, provisioner: kubernetes.io/no-provisioner, volumeBindingMode: WaitForFirstConsumer}
  - apply: {apiVersion: v1, kind: PersistentVolume, metadata: {name: disk}, spec: {storageClassName: local, capacity: {storage: 1Gi}, accessModes: [ReadWriteOnce], local: {path: /data}, nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: kubernetes.io/hostname, operator: In, values: [b]}]}]}}}}
  - apply: {apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: data}, spec: {storageClassName: local, accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}
  - run: kubectl get pvc
  - apply: {apiVersion: v1, kind: Pod, metadata: {name: user}, spec: {volumes: [{name: data, persistentVolumeClaim: {claimName: data}}], containers: [{name: main, image: 'app:1', volumeMounts: [{name: data, mountPath: /data}]}]}}
  - wait: 2s
  - run: kubectl get pvc
  - run: kubectl cordon b
  - apply: {apiVersion: v1, kind: Pod, metadata: {name: second}, spec: {volumes: [{name: data, persistentVolumeClaim: {claimName: data}}], containers: [{name: main, image: 'app:1', volumeMounts: [{name: data, mountPath: /data}]}]}}
  - apply: {apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: more}, spec: {storageClassName: local, accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}
  - apply: {apiVersion: v1, kind: Pod, metadata: {name: third}, spec: {volumes: [{name: data, persistentVolumeClaim: {claimName: more}}], containers: [{name: main, image: 'app:1', volumeMounts: [{name: data, mountPath: /data}]}]}}
