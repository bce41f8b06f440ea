# StatefulSet: Runs pods that each keep their own name and disk, with the headless Service that gives them addresses.
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: store # At most 52 characters. The pods are store-0, store-1 and so on.
spec:
  replicas: 2
  serviceName: store
  selector:
    matchLabels:
      app.kubernetes.io/name: store
  template:
    metadata:
      labels:
        app.kubernetes.io/name: store
    spec:
      containers:
        - name: store
          image: valkey/valkey:8.1
          ports:
            - name: store
              containerPort: 6379
          volumeMounts:
            - name: data # The name of a claim template.
              mountPath: /data
          resources:
            requests:
              cpu: 250m
              memory: 256Mi
            limits:
              memory: 256Mi
  # Each pod gets its own claim. These templates cannot change later.
  volumeClaimTemplates:
    - metadata:
        name: data
      spec:
        accessModes: [ReadWriteOnce]
        resources:
          requests:
            storage: 1Gi
---
apiVersion: v1
kind: Service
metadata:
  name: store
spec:
  clusterIP: None # Headless: store-0.store resolves to that one pod.
  selector:
    app.kubernetes.io/name: store
  ports:
    - name: store
      port: 6379
