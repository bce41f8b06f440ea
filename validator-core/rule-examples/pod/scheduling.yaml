apiVersion: v1
kind: Pod
metadata: {name: tolerations}
spec:
  tolerations:
    - {operator: Exists}
    - {key: dedicated, operator: Exists, value: gpu} #! error pod/toleration
    - {key: dedicated, operator: Exists, effect: NoSchedule, tolerationSeconds: 60} #! error pod/toleration
  containers: [{name: web, image: nginx:1.27}]
---
apiVersion: v1
kind: Pod
metadata: {name: gates}
spec:
  schedulingGates: [{name: example.com/quota}]
  nodeName: node-1 #! error pod/scheduling-gate
  containers: [{name: web, image: nginx:1.27}]
---
apiVersion: v1
kind: Pod
metadata: {name: node-affinity}
spec:
  affinity:
    nodeAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
        nodeSelectorTerms:
          - matchExpressions:
              - {key: disk, operator: In, values: [ssd]}
              - {key: gpu, operator: Exists, values: ["true"]} #! error pod/node-affinity
  containers: [{name: web, image: nginx:1.27}]
---
apiVersion: v1
kind: Pod
metadata: {name: no-node}
spec:
  affinity:
    nodeAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
        nodeSelectorTerms:
          - matchExpressions: [{key: memory, operator: Gt, values: [16Gi]}] #! warning pod/matches-no-node
  containers: [{name: web, image: nginx:1.27}]
---
apiVersion: v1
kind: Pod
metadata: {name: weights}
spec:
  affinity:
    nodeAffinity:
      preferredDuringSchedulingIgnoredDuringExecution:
        - weight: 1000 #! error pod/affinity-weight
          preference: {matchExpressions: [{key: disk, operator: Exists}]}
  containers: [{name: web, image: nginx:1.27}]
---
apiVersion: v1
kind: Pod
metadata: {name: pod-affinity}
spec:
  affinity:
    podAntiAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
        - labelSelector: {matchLabels: {app: web}} #! error pod/pod-affinity
  containers: [{name: web, image: nginx:1.27}]
---
apiVersion: v1
kind: Pod
metadata: {name: old-label}
spec:
  nodeSelector: {beta.kubernetes.io/os: linux} #! warning pod/deprecated-node-label
  containers: [{name: web, image: nginx:1.27}]
---
apiVersion: v1
kind: Pod
metadata: {name: spread}
spec:
  topologySpreadConstraints:
    - topologyKey: topology.kubernetes.io/zone
      maxSkew: 1
      whenUnsatisfiable: ScheduleAnyway
      minDomains: 3 #! error pod/topology-spread
      labelSelector: {matchLabels: {app: web}}
  containers: [{name: web, image: nginx:1.27}]
---
apiVersion: v1
kind: Pod
metadata:
  name: label-keys
  labels: {app: web, release: v2}
spec:
  topologySpreadConstraints:
    - topologyKey: kubernetes.io/hostname
      maxSkew: 1
      whenUnsatisfiable: DoNotSchedule
      labelSelector: {matchLabels: {app: web}}
      matchLabelKeys:
        - release
        - app #! error pod/match-label-keys
  containers: [{name: web, image: nginx:1.27}]
---
apiVersion: v1
kind: Pod
metadata:
  name: no-selector
  labels: {app: web}
spec:
  topologySpreadConstraints:
    - {topologyKey: kubernetes.io/hostname, maxSkew: 1, whenUnsatisfiable: DoNotSchedule} #! warning pod/no-label-selector
  containers: [{name: web, image: nginx:1.27}]
