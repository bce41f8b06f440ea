apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: data}
spec:
  accessModes: [ReadWriteOnce, ReadOnlyMany]
  storageClassName: ""
  resources: {requests: {storage: 1.5Gi}}
  dataSource: {kind: PersistentVolumeClaim, name: old}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: short}
spec:
  accessModes: [RWO] #! error storage/mode
  resources: {requests: {storage: 1Gi}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: exclusive}
spec:
  accessModes: [ReadWriteOnce, ReadWriteOncePod] #! error storage/mode
  volumeMode: block #! error storage/mode
  resources: {requests: {size: 1Gi}} #! error storage/size
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: empty}
spec:
  accessModes: [ReadWriteOnce]
  resources: {requests: {storage: 0}} #! error storage/size
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: milli}
spec:
  accessModes: [ReadWriteOnce]
  resources: {requests: {storage: 500m}} #! warning storage/fractional-size
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: class}
spec:
  accessModes: [ReadWriteOnce]
  storageClassName: Fast_SSD #! error storage/class-name
  resources: {requests: {storage: 1Gi}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: restored}
spec:
  accessModes: [ReadWriteOnce]
  resources: {requests: {storage: 1Gi}}
  dataSourceRef: {kind: VolumeSnapshot, name: nightly} #! error storage/data-source
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: not-restored}
spec:
  accessModes: [ReadWriteOnce]
  resources: {requests: {storage: 1Gi}}
  dataSource: {kind: VolumeSnapshot, name: nightly} #! warning storage/data-source-dropped
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: two-sources}
spec:
  accessModes: [ReadWriteOnce]
  resources: {requests: {storage: 1Gi}}
  dataSource: {kind: PersistentVolumeClaim, name: a} #! error storage/data-source
  dataSourceRef: {kind: PersistentVolumeClaim, name: b}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: annotated
  annotations:
    volume.beta.kubernetes.io/storage-class: fast #! warning storage/deprecated
spec:
  accessModes: [ReadWriteOnce]
  resources: {requests: {storage: 1Gi}}
