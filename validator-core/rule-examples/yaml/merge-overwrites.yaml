apiVersion: v1
kind: Pod
metadata: {name: web-66}
spec:
  containers:
    - name: web
      image: nginx:1.27
      resources:
        requests: &small {cpu: 100m, memory: 64Mi}
        limits:
          memory: 1Gi
        # ^^^^^^ warning yaml/merge-overwrites
          <<: *small
---
apiVersion: v1
kind: Pod
metadata: {name: web-67}
spec:
  containers:
    - name: web
      image: nginx:1.27
      resources:
        requests: &small {cpu: 100m, memory: 64Mi}
        limits:
          <<: *small
          memory: 1Gi
