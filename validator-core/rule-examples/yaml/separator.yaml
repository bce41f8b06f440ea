%YAML 1.1 #! error yaml/separator
---
apiVersion: v1
kind: ConfigMap
metadata: {name: settings-40}
---- #! error yaml/separator
apiVersion: v1
kind: ConfigMap
metadata: {name: settings-41}
--- # a comment may follow
apiVersion: v1
kind: ConfigMap
metadata: {name: settings-42}
