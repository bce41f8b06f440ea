apiVersion: apps/v1
kind: Deployment
metadata: {name: valid}
spec:
  selector: {matchLabels: {app: web}}
  strategy:
    rollingUpdate: {maxSurge: 200%, maxUnavailable: 0}
  template:
    metadata: {labels: {app: web}}
    spec:
      containers: [{name: app, image: nginx}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: amounts}
spec:
  selector: {matchLabels: {app: web}}
  strategy:
    rollingUpdate:
      maxSurge: "1" #! error workloads/rollout-amount
      maxUnavailable: 150% #! error workloads/rollout-amount
  template:
    metadata: {labels: {app: web}}
    spec:
      containers: [{name: app, image: nginx}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: standstill}
spec:
  selector: {matchLabels: {app: web}}
  strategy:
    rollingUpdate:
      maxSurge: 0%
      maxUnavailable: 0 #! error workloads/rollout-progress
  template:
    metadata: {labels: {app: web}}
    spec:
      containers: [{name: app, image: nginx}]
---
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: surge}
spec:
  selector: {matchLabels: {app: web}}
  updateStrategy:
    rollingUpdate:
      maxSurge: 1 #! error workloads/rollout-progress
  template:
    metadata: {labels: {app: web}}
    spec:
      containers: [{name: app, image: nginx}]
---
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: on-delete}
spec:
  selector: {matchLabels: {app: web}}
  updateStrategy:
    type: OnDelete
    rollingUpdate: {maxSurge: 1}
  template:
    metadata: {labels: {app: web}}
    spec:
      containers: [{name: app, image: nginx}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: recreate}
spec:
  selector: {matchLabels: {app: web}}
  strategy:
    type: Recreate
    rollingUpdate: {maxSurge: 1} #! error workloads/rollout-strategy
  template:
    metadata: {labels: {app: web}}
    spec:
      containers: [{name: app, image: nginx}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: slow-start}
spec:
  selector: {matchLabels: {app: web}}
  minReadySeconds: 600 #! error workloads/progress-deadline
  template:
    metadata: {labels: {app: web}}
    spec:
      containers: [{name: app, image: nginx}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: short-deadline}
spec:
  selector: {matchLabels: {app: web}}
  minReadySeconds: 30
  progressDeadlineSeconds: 30 #! error workloads/progress-deadline
  template:
    metadata: {labels: {app: web}}
    spec:
      containers: [{name: app, image: nginx}]
