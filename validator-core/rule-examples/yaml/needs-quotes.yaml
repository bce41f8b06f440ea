apiVersion: v1
kind: ConfigMap
metadata: {name: settings-17}
data:
  note: warning: hot #! error yaml/needs-quotes
  other: also: this
---
apiVersion: v1
kind: ConfigMap
metadata: {name: settings-18}
data:
  host: *.example.com
      # ^^^^^^^^^^^^^ error yaml/needs-quotes
---
apiVersion: v1
kind: ConfigMap
metadata: {name: settings-19}
data:
  schedule: @daily
          # ^ error yaml/needs-quotes
---
apiVersion: v1
kind: ConfigMap
metadata: {name: settings-20}
data:
  version: >=1.2
         # ^^^^^ error yaml/needs-quotes
---
apiVersion: v1
kind: Pod
metadata: {name: web-21}
spec:
  containers:
    - name: web
      image: nginx:1.27
      args: [--url, http://example.com/?page=2]
                                     # ^ error yaml/needs-quotes
---
apiVersion: v1
kind: Pod
metadata: {name: web-22}
spec:
  containers:
    - name: web
      image: nginx:1.27
      args: [--listen, :8080] #! error yaml/needs-quotes
---
apiVersion: v1
kind: ConfigMap
metadata: {name: settings-23}
data:
  url: http://example.com:80/?page=2#top
  host: www.*.com
