apiVersion: apps/v1
kind: Deployment
metadata: {name: no-template}
spec: #! error workloads/template-required
  selector: {matchLabels: {app: web}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: negative}
spec:
  selector: {matchLabels: {app: web}}
  replicas: -1 #! error workloads/negative-number
  revisionHistoryLimit: 0
  template:
    metadata: {labels: {app: web}}
    spec:
      containers: [{name: app, image: nginx}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: finishing}
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      restartPolicy: Never #! error workloads/pods-run-forever
      activeDeadlineSeconds: 60 #! error workloads/pods-run-forever
      containers: [{name: app, image: nginx}]
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: web.example #! warning workloads/name-not-dns-label
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      containers: [{name: app, image: nginx}]
---
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: agent.example}
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      containers: [{name: app, image: nginx}]
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: rollback
  annotations:
    team: shop
    deprecated.deployment.rollback.to: last #! error workloads/legacy-annotation
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      containers: [{name: app, image: nginx}]
---
apiVersion: v1
kind: PodTemplate
metadata: {name: unnamed-container}
template:
  spec:
    containers: [{name: App, image: nginx}] #! error pod/container-name
