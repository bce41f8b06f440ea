# PodDisruptionBudget: Limits how many of an app's pods a node drain may evict at once.
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: web
spec:
  maxUnavailable: 1 # A number or a percentage. Set this or `minAvailable`, not both.
  unhealthyPodEvictionPolicy: AlwaysAllow # Pods that are not ready do not hold up a drain.
  selector:
    matchLabels:
      app.kubernetes.io/name: web
