apiVersion: v1
kind: Namespace
metadata: {name: team-a}
spec:
  finalizers: [cleanup] #! error config/namespace-finalizer
---
apiVersion: v1
kind: Namespace
metadata: {name: team.b} #! error meta/name
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: web
  annotations:
    kubernetes.io/enforce-mountable-secrets: "true" #! warning config/enforce-mountable-secrets
---
apiVersion: apiregistration.k8s.io/v1
kind: APIService
metadata: {name: metrics} #! error meta/api-service-name
spec: {group: metrics.k8s.io, version: v1beta1, groupPriorityMinimum: 100, versionPriority: 100}
---
apiVersion: networking.k8s.io/v1
kind: IPAddress
metadata: {name: "2001:db8::1"}
spec:
  parentRef: {resource: services, name: web}
---
apiVersion: networking.k8s.io/v1
kind: IPAddress
metadata: {name: "2001:DB8::2"} #! error meta/name
spec:
  parentRef: {resource: services, name: web}
---
apiVersion: authorization.k8s.io/v1
kind: SelfSubjectAccessReview
spec:
  resourceAttributes: {verb: get, resource: pods}
