apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: web}
spec:
  ingressClassName: nginx
  tls: [{hosts: ["*.example.com"], secretName: web-tls}]
  rules:
    - host: "*.example.com"
      http:
        paths:
          - {path: /, pathType: Prefix, backend: {service: {name: web, port: {number: 80}}}}
          - {path: /a//(.*), pathType: ImplementationSpecific, backend: {resource: {kind: Bucket, name: files}}}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: nothing}
spec: #! error network/ingress-backend
  ingressClassName: nginx
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: url}
spec:
  rules:
    - host: https://app.example.com #! error network/ingress-host
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: hosts}
spec:
  rules:
    - host: 10.1.2.3 #! error network/ingress-host
    - host: app.*.example.com #! error network/ingress-host
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: no-path-type}
spec:
  rules:
    - http:
        paths:
          - path: /api #! error network/ingress-path
            backend: {service: {name: api, port: {number: 80}}}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: paths}
spec:
  rules:
    - http:
        paths:
          - path: api #! error network/ingress-path
            pathType: Prefix
            backend: {service: {name: api, port: {name: http, number: 80}}} #! error network/ingress-backend
          - path: /a/../b #! error network/ingress-path
            pathType: Exact
            backend: {service: {name: api}} #! error network/ingress-backend
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: secret}
spec:
  rules: [{host: app.example.com}]
  tls:
    - secretName: prod/web-tls #! error network/ingress-tls-secret
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: two-classes
  annotations:
    kubernetes.io/ingress.class: traefik #! error network/ingress-class-name
spec:
  ingressClassName: nginx
  rules: [{host: app.example.com}]
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: old-class
  annotations:
    kubernetes.io/ingress.class: nginx #! warning network/deprecated
spec:
  rules: [{host: app.example.com}]
---
apiVersion: networking.k8s.io/v1
kind: IngressClass
metadata: {name: nginx}
spec:
  controller: nginx #! error network/ingress-class-controller
---
apiVersion: networking.k8s.io/v1
kind: IngressClass
metadata: {name: tuned}
spec:
  controller: example.com/ingress
  parameters:
    kind: ConfigMap
    name: settings
    namespace: ingress #! error network/ingress-class-parameters
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: beta-fields}
spec:
  backend: {serviceName: fallback, servicePort: http} #! error schema/unknown-field
  rules:
    - http:
        paths:
          - path: /
            pathType: Prefix
            backend:
              serviceName: web #! error schema/unknown-field
              servicePort: 80 #! error schema/unknown-field
