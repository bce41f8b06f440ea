apiVersion: v1
kind: ConfigMap
metadata: {name: silenced}
data:
  # specwright: ignore schema/wrong-type -- a later step quotes it
  first: 1
  second: 2 # specwright: ignore meta/name, schema/wrong-type
  third: 3
  #      ^ error schema/wrong-type
  script: |
    # specwright: ignore nothing, as this is text
---
apiVersion: v1
kind: ConfigMap
metadata: {name: misspelt} # specwright: ignore bundle/no-such-rule
#                                               ^^^^^^^^^^^^^^^^^^^ warning comment/unknown-rule
