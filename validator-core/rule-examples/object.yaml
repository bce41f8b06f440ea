kind: ConfigMap #! error object/not-an-object
metadata: {name: unversioned}
---
apiversion: v1 #! error object/not-an-object
kind: ConfigMap
metadata: {name: misspelt}
---
replicas: 3 #! error object/not-an-object
---
apiVersion: v1
kind: List #! error object/list
---
apiVersion: v1
kind: ConfigMapList
items:
  - metadata: {name: inherits-its-kind}
---
apiVersion: example.com/v1
kind: Widget
#     ^^^^^^ info object/no-schema
metadata: {name: unknown}
---
apiVersion: apps/v1
kind: Deploymnet
#     ^^^^^^^^^^ error object/kind-not-served
metadata: {name: web}
