title: A claim outlives its deletion while a pod uses it, and its volume is not reused
nodes: [node-1]
steps:
  - apply: {apiVersion: v1, kind: PersistentVolume, metadata: {name: one}, spec: {storageClassName: manual, capacity: {storage: 1Gi}, accessModes: [ReadWriteOnce], hostPath: {path: /data}}}
  - apply: {apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: data}, spec: {storageClassName: manual, accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}
  - apply: {apiVersion: v1, kind: Pod, metadata: {name: user}, spec: {volumes: [{name: data, persistentVolumeClaim: {claimName: data}}], containers: [{name: main, image: 'app:1', volumeMounts: [{name: data, mountPath: /data}]}]}}
  - run: kubectl delete pvc data --timeout=2s
  - run: kubectl get pvc
  - apply: {apiVersion: v1, kind: Pod, metadata: {name: late}, spec: {volumes: [{name: data, persistentVolumeClaim: {claimName: data}}], containers: [{name: main, image: 'app:1', volumeMounts: [{name: data, mountPath: /data}]}]}}
  - run: kubectl delete pod user
  - run: kubectl get pvc
  - run: kubectl get pv
  - apply: {apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: data}, spec: {storageClassName: manual, accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}
  - run: kubectl get pvc
