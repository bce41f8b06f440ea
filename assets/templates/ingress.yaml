# Ingress: Routes HTTPS requests for a host name to a Service.
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: web
spec:
  ingressClassName: traefik # One of those that `kubectl get ingressclass` lists.
  tls:
    - hosts: [app.example.com]
      secretName: web-tls # A Secret of type kubernetes.io/tls in this namespace.
  rules:
    - host: app.example.com
      http:
        paths:
          - path: /
            pathType: Prefix # Also matches everything below the path.
            backend:
              service:
                name: web
                port:
                  number: 80 # The Service's port, not the container's.
