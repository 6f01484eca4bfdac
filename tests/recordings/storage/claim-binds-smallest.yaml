title: A claim takes the smallest volume that fits, and a pod waits for its claim
nodes: [node-1]
steps:
  - apply: {apiVersion: v1, kind: PersistentVolume, metadata: {name: small}, spec: {storageClassName: manual, capacity: {storage: 1Gi}, accessModes: [ReadWriteOnce], hostPath: {path: /data}}}
  - apply: {apiVersion: v1, kind: PersistentVolume, metadata: {name: large}, spec: {storageClassName: manual, capacity: {storage: 5Gi}, accessModes: [ReadWriteOnce], hostPath: {path: /data}}}
  - apply: {apiVersion: v1, kind: PersistentVolume, metadata: {name: middle}, spec: {storageClassName: manual, capacity: {storage: 2Gi}, accessModes: [ReadWriteOnce], hostPath: {path: /data}}}
  - apply: {apiVersion: v1, kind: Pod, metadata: {name: user}, spec: {volumes: [{name: data, persistentVolumeClaim: {claimName: data}}], containers: [{name: main, image: 'app:1', volumeMounts: [{name: data, mountPath: /data}]}]}}
  - apply: {apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: data}, spec: {storageClassName: manual, accessModes: [ReadWriteOnce], resources: {requests: {storage: 1500Mi}}}}
  - wait: 3s
  - run: kubectl get pvc
  - run: kubectl get pv
  - apply: {apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: huge}, spec: {storageClassName: manual, accessModes: [ReadWriteOnce], resources: {requests: {storage: 9Gi}}}}
  - apply: {apiVersion: v1, kind: Pod, metadata: {name: waiter}, spec: {volumes: [{name: data, persistentVolumeClaim: {claimName: huge}}], containers: [{name: main, image: 'app:1', volumeMounts: [{name: data, mountPath: /data}]}]}}
  - run: kubectl get pvc huge
