apiVersion: batch/v1
kind: Job
metadata: {name: default-policy}
spec:
  template:
    spec: #! error workloads/job-restart-policy
      containers: [{name: app, image: nginx}]
---
apiVersion: batch/v1
kind: Job
metadata: {name: always}
spec:
  template:
    spec:
      restartPolicy: Always #! error workloads/job-restart-policy
      containers: [{name: app, image: nginx}]
---
apiVersion: batch/v1
kind: Job
metadata: {name: indexed}
spec:
  completionMode: Indexed
  completions: 5
  backoffLimitPerIndex: 1
  maxFailedIndexes: 5
  template:
    spec:
      restartPolicy: Never
      containers: [{name: app, image: nginx}]
---
apiVersion: batch/v1
kind: Job
metadata:
  name: shards.v2 #! error workloads/job-name
spec:
  completionMode: Indexed
  completions: 5
  template:
    spec:
      restartPolicy: Never
      containers: [{name: app, image: nginx}]
---
apiVersion: batch/v1
kind: Job
metadata:
  name: rebuild-the-search-index-of-the-european-shop-front-every-nights #! error workloads/job-name
spec:
  template:
    spec:
      restartPolicy: Never
      containers: [{name: app, image: nginx}]
---
apiVersion: batch/v1
kind: Job
metadata: {name: own-selector}
spec:
  selector: {matchLabels: {app: web}} #! error workloads/job-selector
  template:
    metadata: {labels: {app: web}}
    spec:
      restartPolicy: Never
      containers: [{name: app, image: nginx}]
---
apiVersion: batch/v1
kind: Job
metadata: {name: manual-selector}
spec:
  manualSelector: true
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      restartPolicy: Never
      containers: [{name: app, image: nginx}]
---
apiVersion: batch/v1
kind: Job
metadata: {name: renamed}
spec:
  template:
    metadata:
      labels:
        app: web
        job-name: original #! error workloads/job-selector
    spec:
      restartPolicy: Never
      containers: [{name: app, image: nginx}]
---
apiVersion: batch/v1
kind: Job
metadata: {name: not-indexed}
spec:
  completions: 5
  backoffLimitPerIndex: 1 #! error workloads/job-indexed
  template:
    spec:
      restartPolicy: Never
      containers: [{name: app, image: nginx}]
---
apiVersion: batch/v1
kind: Job
metadata: {name: uncounted}
spec: #! error workloads/job-indexed
  completionMode: Indexed
  parallelism: 4
  template:
    spec:
      restartPolicy: Never
      containers: [{name: app, image: nginx}]
---
apiVersion: batch/v1
kind: Job
metadata: {name: too-many-failures}
spec:
  completionMode: Indexed
  completions: 5
  backoffLimitPerIndex: 1
  maxFailedIndexes: 6 #! error workloads/job-indexed-size
  template:
    spec:
      restartPolicy: Never
      containers: [{name: app, image: nginx}]
---
apiVersion: batch/v1
kind: Job
metadata: {name: huge}
spec:
  completionMode: Indexed
  completions: 200000
  parallelism: 20000 #! warning workloads/job-untrackable
  template:
    spec:
      restartPolicy: Never
      containers: [{name: app, image: nginx}]
---
apiVersion: batch/v1
kind: Job
metadata: {name: managed}
spec:
  managedBy: kueue #! error workloads/job-managed-by
  template:
    spec:
      restartPolicy: Never
      containers: [{name: app, image: nginx}]
