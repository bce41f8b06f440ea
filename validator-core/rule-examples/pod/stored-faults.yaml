# An update may keep some faults that a server has stored, but no others.
apiVersion: v1
kind: Pod
metadata:
  name: admitted-long-ago
  annotations: {controller.kubernetes.io/pod-deletion-cost: high} #! warning pod/annotation
spec:
  hostname: Web #! error pod/hostname
  containers:
    - name: web
      image: nginx:1.28
      resources: {limits: {cpu: 1, hugepages-2Mi: 3Mi}} #! warning pod/huge-pages
---
apiVersion: v1
kind: Pod
metadata:
  name: was-sound
  annotations: {controller.kubernetes.io/pod-deletion-cost: high} #! error pod/annotation
spec:
  containers: [{name: web, image: nginx:1.28}]
---
apiVersion: v1
kind: Pod
metadata:
  name: never-admitted
  annotations: {controller.kubernetes.io/pod-deletion-cost: high} #! error pod/annotation
spec:
  containers: [{name: web, image: nginx:1.28}]
--- # stored
apiVersion: v1
kind: Pod
metadata:
  name: admitted-long-ago
  uid: 5b1f3c52
  annotations: {controller.kubernetes.io/pod-deletion-cost: high}
spec:
  hostname: Web
  containers:
    - name: web
      image: nginx:1.27
      resources: {limits: {cpu: 1, hugepages-2Mi: 3Mi}}
---
apiVersion: v1
kind: Pod
metadata: {name: was-sound, uid: 5b1f3c53}
spec:
  containers: [{name: web, image: nginx:1.27}]
---
apiVersion: v1
kind: Pod
metadata:
  name: never-admitted
  annotations: {controller.kubernetes.io/pod-deletion-cost: high}
spec:
  containers: [{name: web, image: nginx:1.27}]
