apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: web}
spec:
  podSelector: {}
  ingress:
    - from: [{ipBlock: {cidr: 10.0.0.0/8, except: [10.1.0.0/16]}}, {podSelector: {}, namespaceSelector: {}}]
      ports: [{port: 8000, endPort: 8000}, {port: http}]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: blank}
spec:
  ingress:
    - from:
        - podSelector: #! error network/policy-peer
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: mixed}
spec:
  egress:
    - to:
        - ipBlock: {cidr: 10.0.0.0/8} #! error network/policy-peer
          podSelector: {}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: exception}
spec:
  egress:
    - to:
        - ipBlock:
            cidr: 10.0.0.0/8
            except: [192.168.0.0/16] #! error network/policy-ip-block
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: range}
spec:
  ingress:
    - ports:
        - {port: 9000, endPort: 8000} #! error network/policy-port
        - {port: http, endPort: 8000} #! error network/policy-port
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: types}
spec:
  policyTypes: [Ingress, Egress, Ingress] #! error network/policy-types
