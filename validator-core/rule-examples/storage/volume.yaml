apiVersion: v1
kind: PersistentVolume
metadata: {name: shared}
spec:
  accessModes: [ReadWriteMany]
  capacity: {storage: 1Gi}
  nfs: {server: nfs.example.com, path: /exports}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: nowhere}
spec: #! error storage/volume-source
  accessModes: [ReadWriteOnce]
  capacity: {storage: 1Gi}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: two-sources}
spec:
  accessModes: [ReadWriteOnce]
  capacity: {storage: 1Gi, cpu: 1} #! error storage/size
  hostPath: {path: /data}
  nfs: {server: nfs.example.com, path: /exports} #! error storage/volume-source
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: secret}
spec:
  accessModes: [ReadWriteOnce]
  capacity: {storage: 1Gi}
  csi:
    driver: disk.example.com
    volumeHandle: disk-1
    nodePublishSecretRef: {name: login} #! error storage/volume-source
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: local}
spec: #! error storage/volume-node-affinity
  accessModes: [ReadWriteOnce]
  capacity: {storage: 1Gi}
  local: {path: /mnt/disk}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: root}
spec:
  accessModes: [ReadWriteOnce]
  capacity: {storage: 1Gi}
  hostPath: {path: /}
  persistentVolumeReclaimPolicy: Recycle #! error storage/volume-setting
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: recycled}
spec:
  accessModes: [ReadWriteOnce]
  capacity: {storage: 1Gi}
  hostPath: {path: /data}
  persistentVolumeReclaimPolicy: Recycle #! warning storage/deprecated
  volumeAttributesClassName: gold #! error storage/volume-setting
