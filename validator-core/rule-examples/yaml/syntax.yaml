apiVersion: v1
kind: ConfigMap
metadata: {name: settings-1}
data:
  level:debug
# ^^^^^^^^^^^ error yaml/syntax
  mode: fast
---
apiVersion: v1
kind: ConfigMap
metadata: {name: settings-2}
data:
  level: "debug
       # ^^^^^^ error yaml/syntax
  mode: "fast"
---
apiVersion: v1
kind: ConfigMap
metadata: {name: settings-3}
data:
  mode: fast
  level debug
# ^^^^^^^^^^^ error yaml/syntax
---
apiVersion: v1
kind: Pod
metadata: {name: web-4}
spec:
  containers:
    - name: web
      image: nginx:1.27
      args: [serve, --quiet
          # ^ error yaml/syntax
      stdin: true
---
apiVersion: v1
kind: Pod
metadata: {name: web-5}
spec:
  containers:
    - name: web
      image: nginx:1.27
      args: ["serve" "--quiet"] #! error yaml/syntax
---
apiVersion: v1
kind: Pod
metadata: {name: web-6}
spec:
  containers:
    - name: web
      image: nginx:1.27
      args: [serve, --quiet}
                         # ^ error yaml/syntax
---
apiVersion: v1
kind: Pod
metadata: {name: web-7}
spec:
  containers:
    - name: web
      image: nginx:1.27
      args: [serve,, --quiet] #! error yaml/syntax
---
apiVersion: v1
kind: Pod
metadata: {name: web-8}
spec:
  containers:
    - name: web
      image: nginx:1.27
      args: - serve #! error yaml/syntax
---
apiVersion: v1
kind: Pod
metadata: {name: web-9}
spec:
  containers:
    - name: web
      image: nginx:1.27
      args:
        - serve
        -quiet #! error yaml/syntax
---
apiVersion: v1
kind: ConfigMap
metadata: {name: settings-10}
data:
  note: 'it's late'
          # ^^^^^^^ error yaml/syntax
---
apiVersion: v1
kind: ConfigMap
metadata: {name: settings-11}
data:
  level: "debug",
              # ^ error yaml/syntax
---
apiVersion: v1
kind: Pod
metadata: {name: web-12}
spec:
  containers:
    - name: web
      image: nginx:1.27
      args: [
        "serve",
      ]
      workingDir: "/srv"# a comment may touch a quote
