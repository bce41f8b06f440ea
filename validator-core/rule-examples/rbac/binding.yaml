apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: readers}
roleRef: {kind: Role, name: reader}
subjects: [{kind: ServiceAccount, name: web}, {kind: Group, name: "system:authenticated"}]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: namespaced-role}
roleRef: {kind: Role, name: reader} #! error rbac/role-ref
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: versioned}
roleRef: {apiGroup: rbac.authorization.k8s.io/v1, kind: Role, name: reader} #! error rbac/role-ref
subjects:
  - kind: ServiceAccount
    name: web
    apiGroup: rbac.authorization.k8s.io #! error rbac/subject
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: no-namespace}
roleRef: {kind: ClusterRole, name: view}
subjects:
  - {kind: ServiceAccount, name: web} #! error rbac/subject
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: rebound}
roleRef: {kind: ClusterRole, name: edit} #! error rbac/role-ref
--- # stored
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: rebound}
roleRef: {kind: ClusterRole, name: view}
