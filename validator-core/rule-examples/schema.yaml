apiVersion: v1
kind: ConfigMap
metadata: {name: countries}
data:
  norway: no
  #       ^^ error schema/wrong-type
  sweden: "se"
