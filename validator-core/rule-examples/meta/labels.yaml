apiVersion: v1
kind: ConfigMap
metadata:
  name: labels
  labels:
    app.kubernetes.io/name: web
    empty: ""
    cost center: shop #! error meta/label-key
    image: nginx:1.27 #! error meta/label-value
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: annotations
  annotations:
    Example.com/note: any text at all
    example.com/team/lead: shop #! error meta/annotation-key
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: expressions}
spec:
  podSelector:
    matchExpressions:
      - {key: app, operator: In, values: [web]}
      - {key: tier, operator: In} #! error meta/selector-expression
      - {key: team, operator: Exists, values: [shop]} #! error meta/selector-expression
