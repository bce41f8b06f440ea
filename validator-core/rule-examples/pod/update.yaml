apiVersion: v1
kind: Pod
metadata: {name: web}
spec:
  activeDeadlineSeconds: 300
  tolerations: [{key: spot, operator: Exists}]
  containers:
    - name: web
      image: nginx:1.27
      resources: {limits: {cpu: 1}}
      env: [{name: MODE, value: safe}] #! error pod/immutable
---
apiVersion: v1
kind: Pod
metadata: {name: gated}
spec:
  nodeSelector: {disk: ssd, zone: a}
  schedulingGates:
    - {name: example.com/budget} #! error pod/immutable
  containers: [{name: web, image: nginx:1.27}]
---
apiVersion: v1
kind: Pod
metadata: {name: rooted}
spec:
  securityContext: {runAsUser: 0} #! error pod/immutable
  containers: [{name: web, image: nginx:1.27}]
--- # stored
apiVersion: v1
kind: Pod
metadata:
  name: web
  uid: 5b1f3c52-7c0e-4b53-9d55-0f6f0d3f8a11
spec:
  activeDeadlineSeconds: 600
  nodeName: node-1
  serviceAccountName: default
  tolerations: [{key: node.kubernetes.io/not-ready, operator: Exists, effect: NoExecute, tolerationSeconds: 300}]
  containers:
    - name: web
      image: nginx:latest
      resources: {requests: {cpu: 1000m}, limits: {cpu: 1000m}}
      env: [{name: MODE, value: fast}]
      volumeMounts: [{name: kube-api-access-x7k2p, mountPath: /var/run/secrets/kubernetes.io/serviceaccount}]
  volumes: [{name: kube-api-access-x7k2p, projected: {sources: [{serviceAccountToken: {path: token}}]}}]
---
apiVersion: v1
kind: Pod
metadata: {name: gated}
spec:
  nodeSelector: {disk: ssd}
  schedulingGates: [{name: example.com/quota}]
  containers: [{name: web, image: nginx:1.27}]
---
apiVersion: v1
kind: Pod
metadata: {name: rooted}
spec:
  containers: [{name: web, image: nginx:1.27}]
