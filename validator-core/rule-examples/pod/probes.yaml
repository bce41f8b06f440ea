apiVersion: v1
kind: Pod
metadata: {name: handlers}
spec:
  containers:
    - name: web
      image: nginx:1.27
      livenessProbe: {periodSeconds: 5} #! error pod/handler
      readinessProbe:
        exec: {command: ["true"]}
        httpGet: {port: 80} #! error pod/handler
---
apiVersion: v1
kind: Pod
metadata: {name: timing}
spec:
  containers:
    - name: web
      image: nginx:1.27
      readinessProbe: {tcpSocket: {port: 80}, successThreshold: 2}
      livenessProbe: {tcpSocket: {port: 80}, successThreshold: 2} #! error pod/probe-timing
---
apiVersion: v1
kind: Pod
metadata: {name: port-names}
spec:
  containers:
    - name: web
      image: nginx:1.27
      ports: [{name: http, containerPort: 80}]
      livenessProbe: {httpGet: {port: http}}
      readinessProbe: {httpGet: {port: htpp}} #! warning pod/unknown-port-name
---
apiVersion: v1
kind: Pod
metadata: {name: port-numbers}
spec:
  containers:
    - name: web
      image: nginx:1.27
      ports: [{containerPort: 80}]
      livenessProbe: {httpGet: {port: "80"}} #! error pod/port-name
      readinessProbe: {httpGet: {path: /ready}} #! error pod/port-number
---
apiVersion: v1
kind: Pod
metadata: {name: sleeps}
spec:
  containers:
    - name: web
      image: nginx:1.27
      lifecycle:
        postStart: {sleep: {seconds: 30}}
        preStop: {sleep: {seconds: 60}} #! error pod/sleep-duration
---
apiVersion: v1
kind: Pod
metadata: {name: tcp-hook}
spec:
  containers:
    - name: web
      image: nginx:1.27
      lifecycle: {preStop: {tcpSocket: {port: 80}}} #! warning pod/tcp-hook
