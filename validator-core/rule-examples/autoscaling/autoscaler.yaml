apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {name: valid}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
  maxReplicas: 5
  minReplicas: 5
  behavior:
    scaleUp:
      policies: [{type: Pods, value: 1, periodSeconds: 1800}]
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {name: crossed}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
  maxReplicas: 5 #! error autoscaling/replicas
  minReplicas: 8
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {name: zero}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
  maxReplicas: 5
  minReplicas: 0 #! error autoscaling/replicas
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {name: no-group}
spec:
  scaleTargetRef: {kind: Deployment, name: web} #! error autoscaling/reference
  maxReplicas: 5
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {name: core-group}
spec:
  scaleTargetRef: {apiVersion: v1, kind: ReplicationController, name: web}
  maxReplicas: 5
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {name: daemons}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: DaemonSet, name: web} #! warning autoscaling/target-not-scalable
  maxReplicas: 5
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {name: slow}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
  maxReplicas: 5
  behavior:
    scaleDown:
      stabilizationWindowSeconds: 7200 #! error autoscaling/behavior
      policies: [] #! error autoscaling/behavior
---
apiVersion: autoscaling/v1
kind: HorizontalPodAutoscaler
metadata: {name: first-version}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
  maxReplicas: 5
  targetCPUUtilizationPercentage: 0 #! error autoscaling/metric-target
