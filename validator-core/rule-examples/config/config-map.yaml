apiVersion: v1
kind: ConfigMap
metadata: {name: settings}
data: {app.ini: "", .env: ""}
binaryData: {logo.png: iVBORw==}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: path}
data:
  conf/app.ini: debug = true #! error config/data
---
apiVersion: v1
kind: ConfigMap
metadata: {name: twice}
data:
  logo: none #! error config/data
binaryData:
  logo: iVBORw==
