# NetworkPolicy: Lets a database be reached only by the web pods, and reach only DNS.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: database
spec:
  podSelector: # The pods to protect. `{}` means all in the namespace.
    matchLabels:
      app: database
  policyTypes: [Ingress, Egress] # In these directions, whatever no policy allows is denied.
  ingress:
    - from:
        - podSelector:
            matchLabels:
              app.kubernetes.io/name: web
      ports:
        - port: 5432
  egress:
    - to:
        # Two selectors in one item must both match. As two items, either would do.
        - namespaceSelector:
            matchLabels:
              kubernetes.io/metadata.name: kube-system
          podSelector:
            matchLabels:
              k8s-app: kube-dns
      ports:
        - {port: 53, protocol: UDP}
        - {port: 53, protocol: TCP}
