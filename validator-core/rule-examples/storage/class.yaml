apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: {name: fast}
provisioner: Disk.Example.com/SSD
allowedTopologies:
  - matchLabelExpressions: [{key: topology.kubernetes.io/zone, values: [a, b]}]
---
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: {name: spaced}
provisioner: ebs csi #! error storage/provisioner
---
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: {name: zones}
provisioner: ebs.csi.aws.com
allowedTopologies:
  - matchLabelExpressions:
      - key: topology.kubernetes.io/zone
        values: [a, a] #! error storage/allowed-topologies
---
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: {name: repeated}
provisioner: ebs.csi.aws.com
allowedTopologies:
  - matchLabelExpressions: [{key: zone, values: [a, b]}]
  - matchLabelExpressions: [{key: zone, values: [b, a]}] #! error storage/allowed-topologies
---
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: {name: recycled}
provisioner: ebs.csi.aws.com
reclaimPolicy: Recycle #! error storage/reclaim-policy
