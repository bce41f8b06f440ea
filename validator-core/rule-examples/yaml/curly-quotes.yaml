apiVersion: v1
kind: ConfigMap
metadata: {name: settings-36}
data:
  note: “warning: hot”
      # ^ error yaml/curly-quotes
---
apiVersion: v1
kind: ConfigMap
metadata: {name: settings-37}
data:
  note: “hot”
      # ^^^^^ warning yaml/misread-quotes
  flag: ‘true’ #! warning yaml/misread-quotes
  meant: "“hot”"
  prose: “hot” or “cold”
