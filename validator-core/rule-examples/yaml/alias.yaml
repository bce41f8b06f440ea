apiVersion: v1
kind: ConfigMap
metadata: {name: settings-52}
data:
  level: *level
       # ^^^^^^ error yaml/alias
---
apiVersion: v1
kind: Pod
metadata: {name: web-53}
spec:
  containers:
    - name: web
      image: nginx:1.27
      args: &args [*args]
                 # ^^^^^ error yaml/alias
---
apiVersion: v1
kind: ConfigMap
metadata: {name: settings-54}
data:
  level: &level debug
  <<: *level
# ^^ error yaml/alias
---
apiVersion: v1
kind: ConfigMap
metadata: {name: settings-55}
data:
  level: &level debug
  again: *level
