# Role and RoleBinding: A ServiceAccount that may read the pods of its namespace and their logs.
apiVersion: v1
kind: ServiceAccount
metadata:
  name: pod-reader # A pod acts as this account through `serviceAccountName`.
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: pod-reader
rules:
  - apiGroups: [""] # The core group. Deployments, for one, are in `apps`.
    resources: [pods, pods/log]
    verbs: [get, list, watch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: pod-reader
roleRef: # This cannot change once the binding exists.
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: pod-reader
subjects:
  - kind: ServiceAccount
    name: pod-reader
