apiVersion: v1
kind: ConfigMap
metadata: {name: settings-38}
data:
  level: [32mdebug[0m #! error yaml/control-character
---
apiVersion: v1
kind: ConfigMap
metadata: {name: settings-39}
data:
  colour: "\e[32m"
