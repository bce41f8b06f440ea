apiVersion: apps/v1
kind: Deployment
metadata: {name: valid}
spec:
  selector:
    matchLabels: {app: web}
    matchExpressions: [{key: tier, operator: NotIn, values: [db]}]
  template:
    metadata: {labels: {app: web}}
    spec:
      containers: [{name: app, image: nginx}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: other-value}
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata:
      labels:
        app: webapp
        #    ^^^^^^ error workloads/selector-mismatch
    spec:
      containers: [{name: app, image: nginx}]
---
apiVersion: apps/v1
kind: ReplicaSet
metadata: {name: missing-label}
spec:
  selector: {matchLabels: {app: web, tier: front, team: shop}}
  template:
    metadata:
      labels: #! error workloads/selector-mismatch
        app: web
    spec:
      containers: [{name: app, image: nginx}]
---
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: failed-expression}
spec:
  selector:
    matchExpressions: [{key: app, operator: In, values: [api]}]
  template:
    metadata: {labels: {app: web}} #! error workloads/selector-mismatch
    spec:
      containers: [{name: app, image: nginx}]
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: no-selector}
spec: #! error workloads/selector-required
  template:
    metadata: {labels: {app: web}}
    spec:
      containers: [{name: app, image: nginx}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: empty-selector}
spec:
  selector: {} #! error workloads/selector-required
  template:
    metadata: {labels: {app: web}}
    spec:
      containers: [{name: app, image: nginx}]
---
apiVersion: v1
kind: ReplicationController
metadata: {name: defaulted-selector}
spec:
  template:
    metadata: {labels: {app: web}}
    spec:
      containers: [{name: app, image: nginx}]
---
apiVersion: v1
kind: ReplicationController
metadata: {name: plain-selector}
spec:
  selector: {app: api}
  template:
    metadata: {labels: {app: web}} #! error workloads/selector-mismatch
    spec:
      containers: [{name: app, image: nginx}]
