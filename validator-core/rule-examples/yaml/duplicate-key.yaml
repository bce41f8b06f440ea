apiVersion: v1
kind: ConfigMap
metadata: {name: settings-61}
data:
  level: info
  level: debug #! warning yaml/duplicate-key
---
apiVersion: v1
kind: Pod
metadata: {name: web-62}
spec:
  containers:
    - name: web
      image: nginx:1.27
      env: [{name: A, value: one}]
      env: [{name: B, value: two}]
    # ^^^ warning yaml/duplicate-key
---
apiVersion: v1
kind: ConfigMap
metadata: {name: settings-63}
data: {level: info, level: info} #! warning yaml/duplicate-key
