apiVersion: v1
kind: ConfigMap
metadata: {name: settings-28}
data:
	level: debug #! error yaml/tab
	mode: fast
---
apiVersion: v1
kind: Pod
metadata: {name: web-29}
spec:
  containers:
    - name: web
      image: nginx:1.27
      args:
        -	serve #! error yaml/tab
---
apiVersion: v1
kind: ConfigMap
metadata: {name: settings-30}
data:
  rows.tsv: |
    	second column #! error yaml/tab
---
apiVersion: v1
kind: ConfigMap
metadata: {name: settings-31}
data:
  level:	debug
  Makefile: |
    all:
    	echo done
