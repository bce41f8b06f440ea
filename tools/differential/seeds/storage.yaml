apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: restored}
spec:
  accessModes: [ReadWriteOnce, ReadOnlyMany]
  volumeMode: Block
  volumeName: disk
  storageClassName: fast
  volumeAttributesClassName: gold
  resources: {requests: {storage: 1Gi}, limits: {storage: 2Gi}}
  selector: {matchLabels: {disk: ssd}, matchExpressions: [{key: zone, operator: In, values: [a]}]}
  dataSource: {apiGroup: snapshot.storage.k8s.io, kind: VolumeSnapshot, name: nightly}
  dataSourceRef: {apiGroup: snapshot.storage.k8s.io, kind: VolumeSnapshot, name: nightly}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: cloned}
spec:
  accessModes: [ReadWriteOncePod]
  resources: {requests: {storage: 1Gi}}
  dataSource: {kind: PersistentVolumeClaim, name: original}
---
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: {name: fast}
provisioner: csi.example.com
parameters: {type: ssd}
reclaimPolicy: Retain
mountOptions: [noatime]
allowVolumeExpansion: true
volumeBindingMode: WaitForFirstConsumer
allowedTopologies:
  - matchLabelExpressions: [{key: zone, values: [a, b]}, {key: rack, values: [one]}]
  - matchLabelExpressions: [{key: zone, values: [c]}]
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: local}
spec:
  capacity: {storage: 1Gi}
  accessModes: [ReadWriteOnce]
  persistentVolumeReclaimPolicy: Delete
  storageClassName: local
  volumeMode: Filesystem
  mountOptions: [noatime]
  claimRef: {apiVersion: v1, kind: PersistentVolumeClaim, namespace: shop, name: data}
  local: {path: /mnt/disk, fsType: ext4}
  nodeAffinity:
    required: {nodeSelectorTerms: [{matchExpressions: [{key: kubernetes.io/hostname, operator: In, values: [node-1]}]}]}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: csi}
spec:
  capacity: {storage: 1Gi}
  accessModes: [ReadWriteMany]
  volumeAttributesClassName: gold
  csi:
    driver: csi.example.com
    volumeHandle: disk-1
    fsType: ext4
    readOnly: true
    volumeAttributes: {size: small}
    controllerPublishSecretRef: {name: access, namespace: shop}
    controllerExpandSecretRef: {name: access, namespace: shop}
    nodeStageSecretRef: {name: access, namespace: shop}
    nodePublishSecretRef: {name: access, namespace: shop}
    nodeExpandSecretRef: {name: access, namespace: shop}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: host}
spec:
  capacity: {storage: 1Gi}
  accessModes: [ReadWriteMany]
  persistentVolumeReclaimPolicy: Recycle
  hostPath: {path: /data, type: DirectoryOrCreate}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: nfs}
spec:
  capacity: {storage: 1Gi}
  accessModes: [ReadWriteMany]
  nfs: {server: nfs.example.com, path: /exports}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: iscsi}
spec:
  capacity: {storage: 1Gi}
  accessModes: [ReadWriteMany]
  iscsi: {targetPortal: 192.0.2.9, iqn: "iqn.2001-04.com.example:disk", lun: 1, chapAuthSession: true, secretRef: {name: access, namespace: shop}}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: fc}
spec:
  capacity: {storage: 1Gi}
  accessModes: [ReadWriteMany]
  fc: {targetWWNs: [500a0982991b8dc5], lun: 2}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: rbd}
spec:
  capacity: {storage: 1Gi}
  accessModes: [ReadWriteMany]
  rbd: {monitors: [192.0.2.11], image: disk, secretRef: {name: access, namespace: shop}}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: cephfs}
spec:
  capacity: {storage: 1Gi}
  accessModes: [ReadWriteMany]
  cephfs: {monitors: [192.0.2.11], secretRef: {name: access, namespace: shop}}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: gluster}
spec:
  capacity: {storage: 1Gi}
  accessModes: [ReadWriteMany]
  glusterfs: {endpoints: gluster, endpointsNamespace: shop, path: shared}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: flex}
spec:
  capacity: {storage: 1Gi}
  accessModes: [ReadWriteMany]
  flexVolume: {driver: example/lvm, options: {size: 1G}, secretRef: {name: access, namespace: shop}}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: azure}
spec:
  capacity: {storage: 1Gi}
  accessModes: [ReadWriteMany]
  azureFile: {secretName: azure, secretNamespace: shop, shareName: share}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: cinder}
spec:
  capacity: {storage: 1Gi}
  accessModes: [ReadWriteMany]
  cinder: {volumeID: disk, secretRef: {name: access, namespace: shop}}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: scaleio}
spec:
  capacity: {storage: 1Gi}
  accessModes: [ReadWriteMany]
  scaleIO: {gateway: gateway.example.com, system: main, volumeName: data, secretRef: {name: access, namespace: shop}}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: storageos}
spec:
  capacity: {storage: 1Gi}
  accessModes: [ReadWriteMany]
  storageos: {volumeName: data, secretRef: {name: access, namespace: shop}}
