apiVersion: v1
kind: Pod
metadata: {name: web-13}
spec:
  containers:
    - name: web
      image: nginx:1.27
     stdin: true
   # ^^^^^^^^^^^ error yaml/indentation
---
apiVersion: v1
kind: Pod
metadata: {name: web-14}
spec:
  containers:
    - name: web
      image: nginx:1.27
        stdin: true
      # ^^^^^^^^^^^ error yaml/indentation
---
apiVersion: v1
kind: Pod
metadata: {name: web-15}
spec:
  containers:
    - name: web
      image: nginx:1.27
    stdin: true
  # ^^^^^^^^^^^ error yaml/indentation
---
apiVersion: v1
kind: Pod
metadata: {name: web-16}
spec:
  containers:
    - name: web
      image: nginx:1.27
      - name: side
    # ^^^^^^^^^^^^ error yaml/indentation
        image: busybox:1.37
---
apiVersion: v1
kind: ConfigMap
metadata:
   name: settings
#  ^^^^^^^^^^^^^^ error yaml/indentation
  namespace: shop
data:
  level: debug
