# HorizontalPodAutoscaler: Adds and removes a Deployment's pods to follow their CPU use.
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: web
spec:
  # Leave replicas out of this Deployment, or each apply resets the count.
  scaleTargetRef:
    apiVersion: apps/v1
    kind: Deployment
    name: web
  minReplicas: 2
  maxReplicas: 10
  metrics:
    - type: Resource
      resource:
        name: cpu
        target:
          type: Utilization
          averageUtilization: 70 # A percentage of the pods' CPU request, so they need one.
  behavior:
    scaleDown:
      stabilizationWindowSeconds: 300 # Wait out short dips.
