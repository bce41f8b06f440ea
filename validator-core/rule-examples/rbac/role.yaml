apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: "system:Reader"}
rules:
  - {apiGroups: [""], resources: [pods], verbs: [get]}
  - {nonResourceURLs: [/healthz], verbs: [get]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: {name: reader}
rules:
  - resources: [pods] #! error rbac/rule
    verbs: [get]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: {name: health}
rules:
  - {nonResourceURLs: [/healthz], verbs: [get]} #! error rbac/rule
  - {apiGroups: [apps], resources: [deployments]} #! error rbac/rule
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: mixed}
rules:
  - {nonResourceURLs: [/metrics], resources: [nodes], verbs: [get]} #! error rbac/rule
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: monitoring}
aggregationRule:
  clusterRoleSelectors: [] #! error rbac/aggregation
