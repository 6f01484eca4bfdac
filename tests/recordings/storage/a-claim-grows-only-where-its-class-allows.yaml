objects:
  - {apiVersion: storage.k8s.io/v1, kind: StorageClass, metadata: {name: elastic}, provisioner: kubernetes.io/no-provisioner, allowVolumeExpansion: true, mountOptions: [debug], parameters: {tier: a}}
  - {apiVersion: v1, kind: PersistentVolume, metadata: {name: disk-a}, spec: {storageClassName: elastic, capacity: {storage: 1Gi}, accessModes: [ReadWriteOnce], hostPath: {path: /a}}}
  - {apiVersion: v1, kind: PersistentVolume, metadata: {name: disk-b}, spec: {storageClassName: rigid, capacity: {storage: 1Gi}, accessModes: [ReadWriteOnce], nfs: {server: files, path: /b}}}
  - {apiVersion: v1, kind: PersistentVolume, metadata: {name: disk-c}, spec: {storageClassName: spare, capacity: {storage: 1Gi}, accessModes: [ReadWriteOnce], local: {path: /c}, nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: zone, operator: In, values: [a, b]}, {key: ssd, operator: Exists}]}]}}}}
  - {apiVersion: v1, kind: PersistentVolume, metadata: {name: disk-d}, spec: {storageClassName: spare, capacity: {storage: 1Gi}, accessModes: [ReadWriteOnce], csi: {driver: example.com, volumeHandle: d, volumeAttributes: {a: b, c: d}}}}
  - {apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: a}, spec: {storageClassName: elastic, accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}
  - {apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: b}, spec: {storageClassName: rigid, accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}
  - {apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: c}, spec: {storageClassName: '', accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}
steps:
  - run: kubectl describe sc elastic --show-events=false
  - run: kubectl describe pv --show-events=false
  - run: kubectl describe pvc --show-events=false
  - run: kubectl patch pvc a -p '{"spec":{"resources":{"requests":{"storage":"3Gi"}}}}'
  - run: kubectl patch pvc a -p '{"spec":{"resources":{"requests":{"storage":"2Gi"}}}}'
  - run: kubectl patch pvc a -p '{"spec":{"resources":{"requests":{"storage":"1Gi"}}}}'
  - run: kubectl patch pvc b -p '{"spec":{"resources":{"requests":{"storage":"2Gi"}}}}'
  - run: kubectl patch pvc b -p '{"spec":{"resources":{"requests":{"storage":"1Mi"}}}}'
