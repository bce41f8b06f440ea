apiVersion: v1
kind: Pod
metadata: {name: misspelt}
spec:
  containers:
    - name: web
      imag: nginx:1.27
    # ^^^^ error schema/unknown-field
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: misplaced}
spec:
  selector:
    matchLabels: {app: web}
  template:
    metadata:
      labels: {app: web}
    spec:
      replicas: 3 #! error schema/unknown-field
      containers:
        - name: web
          image: nginx:1.27
          image_pull_policy: Always #! error schema/unknown-field
          limits: #! error schema/unknown-field
            memory: 1Gi # enough for now
          colour: blue #! error schema/unknown-field
