apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: web}
spec:
  minAvailable: 100%
  selector: {matchLabels: {app: web}}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: both}
spec:
  minAvailable: 1
  maxUnavailable: 1 #! error policy/disruption-budget
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: quoted-number}
spec:
  minAvailable: "1" #! error policy/disruption-budget
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: more-than-everything}
spec:
  maxUnavailable: 150% #! error policy/disruption-budget
