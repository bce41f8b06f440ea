# An update drops what was applied before and is now left out, and keeps what others set.
apiVersion: apps/v1
kind: Deployment
metadata: {name: applied-before}
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      containers:
        - name: app
          image: nginx
          env:
            - name: MODE
              valueFrom: {configMapKeyRef: {name: settings, key: mode}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: managed-before}
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      containers:
        - name: app
          image: nginx
          env:
            - name: MODE
              valueFrom: {configMapKeyRef: {name: settings, key: mode}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: earlier-manifest}
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      containers:
        - name: app
          image: nginx
          env:
            - name: MODE
              valueFrom: {configMapKeyRef: {name: settings, key: mode}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: set-by-others}
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      containers:
        - name: app
          image: nginx
          env:
            - {name: MODE, valueFrom: {configMapKeyRef: {name: settings, key: mode}}} #! error pod/env-source
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: cleared}
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      containers:
        - name: app
          image: nginx
          env:
            - name: MODE
              value: null
              valueFrom: {configMapKeyRef: {name: settings, key: mode}}
---
apiVersion: v1
kind: Service
metadata: {name: dns}
spec:
  ports:
    - {name: tcp, port: 53}
    - {name: udp, port: 53, protocol: UDP} #! warning object/merged-list-item
--- # stored
apiVersion: v1
kind: Service
metadata: {name: dns}
spec:
  ports: [{name: tcp, port: 53}]
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: applied-before
  uid: 5f0c2d1e
  annotations:
    kubectl.kubernetes.io/last-applied-configuration: |
      {"spec":{"template":{"spec":{"containers":[{"name":"app","env":[{"name":"MODE","value":"fast"}]}]}}}}
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      containers:
        - name: app
          image: nginx
          env:
            - name: MODE
              value: fast
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: managed-before
  uid: 5f0c2d1e
  managedFields:
    - manager: kubectl
      operation: Apply
      fieldsV1:
        f:spec:
          f:template:
            f:spec:
              f:containers:
                k:{"name":"app"}:
                  f:env:
                    k:{"name":"MODE"}: {.: {}, f:name: {}, f:value: {}}
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      containers:
        - name: app
          image: nginx
          env:
            - name: MODE
              value: fast
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: earlier-manifest}
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      containers:
        - name: app
          image: nginx
          env:
            - name: MODE
              value: fast
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: set-by-others
  uid: 5f0c2d1e
  annotations:
    kubectl.kubernetes.io/last-applied-configuration: |
      {"spec":{"template":{"spec":{"containers":[{"name":"app","env":[{"name":"MODE"}]}]}}}}
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      containers:
        - name: app
          image: nginx
          env:
            - name: MODE
              value: fast
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: cleared
  uid: 5f0c2d1e
  annotations:
    kubectl.kubernetes.io/last-applied-configuration: |
      {"spec":{"template":{"spec":{"containers":[{"name":"app","env":[{"name":"MODE"}]}]}}}}
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      containers:
        - name: app
          image: nginx
          env:
            - name: MODE
              value: fast
