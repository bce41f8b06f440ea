apiVersion: v1
kind: Service
metadata: {name: moved}
spec:
  clusterIP: 10.96.0.10 #! error network/service-immutable
  ports: [{port: 80}]
---
apiVersion: v1
kind: Service
metadata: {name: made-headless}
spec:
  clusterIP: None #! error network/service-immutable
  ports: [{port: 80}]
---
apiVersion: v1
kind: Service
metadata: {name: reclassed}
spec:
  type: LoadBalancer
  loadBalancerClass: example.com/new #! error network/service-immutable
  ports: [{port: 80}]
---
apiVersion: v1
kind: Service
metadata: {name: made-internal}
spec:
  ports: [{port: 80, nodePort: 30080}]
--- # stored
apiVersion: v1
kind: Service
metadata: {name: moved}
spec: {clusterIP: 10.96.0.9, ports: [{port: 80}]}
---
apiVersion: v1
kind: Service
metadata: {name: made-headless}
spec: {ports: [{port: 80}]}
---
apiVersion: v1
kind: Service
metadata: {name: reclassed}
spec: {type: LoadBalancer, loadBalancerClass: example.com/old, ports: [{port: 80}]}
---
apiVersion: v1
kind: Service
metadata: {name: made-internal}
spec: {type: NodePort, ports: [{port: 80, nodePort: 30080}]}
