# PersistentVolumeClaim: Storage that outlives the pods that mount it.
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: data
spec:
  accessModes: [ReadWriteOnce] # One node at a time. ReadWriteMany needs shared storage, such as NFS.
  storageClassName: standard # Leave it out to get the cluster's default class.
  resources:
    requests:
      storage: 10Gi # It can grow later if the class allows, but never shrink.
