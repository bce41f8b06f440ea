apiVersion: v1
kind: LimitRange
metadata: {name: defaults}
spec:
  limits:
    - {type: Container, min: {cpu: 100m}, max: {cpu: 1, nvidia.com/gpu: 1}, maxLimitRequestRatio: {cpu: 10}}
    - {type: PersistentVolumeClaim, max: {storage: 1Ti}}
---
apiVersion: v1
kind: LimitRange
metadata: {name: inverted}
spec:
  limits:
    - type: Container
      min: {cpu: 2} #! error policy/limit-range-bounds
      max: {cpu: 1}
---
apiVersion: v1
kind: LimitRange
metadata: {name: bounds}
spec:
  limits:
    - type: Container
      max: {cpu: 1, nvidia.com/gpu: 2}
      min: {cpu: 500m}
      default: {memory: 1Gi}
      defaultRequest:
        memory: 2Gi #! error policy/limit-range-bounds
        nvidia.com/gpu: 1 #! error policy/limit-range-bounds
      maxLimitRequestRatio: {cpu: 4} #! error policy/limit-range-bounds
---
apiVersion: v1
kind: LimitRange
metadata: {name: pod-defaults}
spec:
  limits:
    - type: Pod
      default: {cpu: 1} #! error policy/limit-range-item
---
apiVersion: v1
kind: LimitRange
metadata: {name: items}
spec:
  limits:
    - type: PersistentVolumeClaim #! error policy/limit-range-item
    - {type: Container, max: {cpus: 1}} #! error pod/resource-name
    - type: Container #! error policy/limit-range-item
