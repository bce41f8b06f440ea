apiVersion: v1
kind: ConfigMap
metadata:
  name: as-printed
  uid: 5f0c
  resourceVersion: "7"
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: stale
  resourceVersion: "5" #! error meta/stale-server-field
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: deleted
  finalizers:
    - example.com/cleanup
    - example.com/backup #! error meta/finalizer-while-deleting
--- # stored
apiVersion: v1
kind: ConfigMap
metadata:
  name: as-printed
  uid: 5f0c
  resourceVersion: "7"
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: stale
  resourceVersion: "7"
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: deleted
  deletionTimestamp: "2025-01-01T00:00:00Z"
  finalizers: [example.com/cleanup]
