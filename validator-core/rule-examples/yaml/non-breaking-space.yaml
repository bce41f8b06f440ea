apiVersion: v1
kind: ConfigMap
metadata: {name: settings-32}
data:
  level: debug #! error yaml/non-breaking-space
  mode: fast
---
apiVersion: v1
kind: ConfigMap
metadata: {name: settings-33}
data:
  level: debug #! error yaml/non-breaking-space
  mode: fast
---
apiVersion: v1
kind: Pod
metadata: {name: web-34}
spec:
  containers:
    - name: web
      image: nginx:1.27
      env:
        - name: LEVEL
          value:
            level: debug #! warning yaml/misread-space
---
apiVersion: v1
kind: ConfigMap
metadata: {name: settings-35}
data:
  distance: 10 km
  text: |
     indented: text
