apiVersion: v1
kind: ConfigMap
metadata: {name: settings-68}
...
apiVersion: v1 #! warning yaml/unread-text
kind: ConfigMap
metadata: {name: settings-69}
---
  apiVersion: v1
  kind: ConfigMap
  metadata: {name: settings-70}
data: {level: debug} #! warning yaml/unread-text
---
apiVersion: v1
kind: ConfigMap
metadata: {name: settings-71}
...
