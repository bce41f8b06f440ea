apiVersion: v1
kind: ConfigMap
metadata: {name: settings-56}
data:
  limit: .inf
       # ^^^^ error yaml/no-json-form
---
apiVersion: v1
kind: ConfigMap
metadata: {name: settings-57}
data:
  null: nothing
# ^^^^ error yaml/no-json-form
---
apiVersion: v1
kind: ConfigMap
metadata: {name: settings-58}
data:
  level: !!int debug
       # ^^^^^ error yaml/no-json-form
---
apiVersion: v1
kind: ConfigMap
metadata: {name: settings-59}
data:
  limit: ".inf"
