apiVersion: v1
kind: ConfigMap
metadata: {name: settings-24}
data:
  pattern: "\d+\.\d+"
          # ^^ error yaml/bad-escape
---
apiVersion: v1
kind: ConfigMap
metadata: {name: settings-25}
data:
  path: "C:\new\data"
             # ^^ error yaml/bad-escape
---
apiVersion: v1
kind: ConfigMap
metadata: {name: settings-26}
data:
  face: "\ud83d\ude00"
       # ^^ error yaml/bad-escape
---
apiVersion: v1
kind: ConfigMap
metadata: {name: settings-27}
data:
  pattern: '\d+'
  text: "it\'s\tfine"
