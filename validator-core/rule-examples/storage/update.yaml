apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: grown}
spec:
  accessModes: [ReadWriteOnce]
  resources: {requests: {storage: 20Gi}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: shrunk}
spec:
  accessModes: [ReadWriteOnce]
  resources: {requests: {storage: 5Gi}} #! error storage/immutable
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: pending}
spec:
  accessModes: [ReadWriteMany] #! error storage/immutable
  resources: {requests: {storage: 20Gi}} #! error storage/immutable
---
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: {name: fast}
provisioner: ebs.csi.aws.com
parameters: {type: gp3} #! error storage/immutable
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: moved}
spec:
  accessModes: [ReadWriteOnce]
  capacity: {storage: 2Gi}
  local: {path: /mnt/new} #! error storage/immutable
  nodeAffinity:
    required:
      nodeSelectorTerms: [{matchExpressions: [{key: kubernetes.io/os, operator: Exists}]}]
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: same-source}
spec:
  accessModes: [ReadWriteOnce]
  resources: {requests: {storage: 1Gi}}
  dataSourceRef: {kind: PersistentVolumeClaim, name: origin, namespace: ""}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: empty-namespace}
spec:
  accessModes: [ReadWriteOnce]
  resources: {requests: {storage: 1Gi}}
  dataSourceRef: {kind: PersistentVolumeClaim, name: origin, namespace: ""} #! error storage/immutable
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: bound
spec:
  accessModes: [ReadWriteOnce]
  resources: {requests: {storage: 1Gi}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: unbound
spec: #! error storage/immutable
  accessModes: [ReadWriteOnce]
  resources: {requests: {storage: 1Gi}}
--- # stored
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: grown}
spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 10Gi}}}
status: {phase: Bound, capacity: {storage: 10Gi}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: shrunk}
spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 10Gi}}}
status: {phase: Bound, capacity: {storage: 10Gi}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: pending}
spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 10Gi}}}
status: {phase: Pending}
---
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: {name: fast}
provisioner: ebs.csi.aws.com
parameters: {type: gp2}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: moved}
spec:
  accessModes: [ReadWriteOnce]
  capacity: {storage: 1Gi}
  local: {path: /mnt/old}
  nodeAffinity:
    required:
      nodeSelectorTerms: [{matchExpressions: [{key: beta.kubernetes.io/os, operator: Exists}]}]
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: same-source}
spec:
  accessModes: [ReadWriteOnce]
  resources: {requests: {storage: 1Gi}}
  dataSourceRef: {kind: PersistentVolumeClaim, name: origin, namespace: ""}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: empty-namespace}
spec:
  accessModes: [ReadWriteOnce]
  resources: {requests: {storage: 1Gi}}
  dataSourceRef: {kind: PersistentVolumeClaim, name: origin}
  dataSource: {kind: PersistentVolumeClaim, name: origin}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: bound
  uid: 5b1f3c52
spec:
  accessModes: [ReadWriteOnce]
  resources: {requests: {storage: 1Gi}}
  volumeName: disk
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: unbound
  uid: 5b1f3c52
  annotations: {kubectl.kubernetes.io/last-applied-configuration: '{"spec":{"volumeName":"disk"}}'}
spec:
  accessModes: [ReadWriteOnce]
  resources: {requests: {storage: 1Gi}}
  volumeName: disk
