apiVersion: apps/v1
kind: StatefulSet
metadata: {name: orders-database-replicas-for-the-european-shop-front}
spec:
  selector: {matchLabels: {app: web}}
  volumeClaimTemplates:
    - metadata: {name: data}
      spec:
        accessModes: [ReadWriteOnce]
        resources: {requests: {storage: 1Gi}}
  template:
    metadata: {labels: {app: web}}
    spec:
      hostname: Overwritten_Anyway
      containers:
        - name: app
          image: nginx
          volumeMounts: [{name: data, mountPath: /data}]
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: orders-database-replicas-for-the-european-shop-front2 #! error workloads/name-leaves-no-room
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      containers: [{name: app, image: nginx}]
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: dotted-service}
spec:
  selector: {matchLabels: {app: web}}
  serviceName: db.shop #! error workloads/service-name
  template:
    metadata: {labels: {app: web}}
    spec:
      containers: [{name: app, image: nginx}]
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: history}
spec:
  selector: {matchLabels: {app: web}}
  revisionHistoryLimit: -1 #! warning workloads/unbounded-history
  template:
    metadata: {labels: {app: web}}
    spec:
      containers: [{name: app, image: nginx}]
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: claim-label}
spec:
  selector: {matchLabels: {app: web}}
  volumeClaimTemplates:
    - metadata: {name: data, labels: {owner: shop team}} #! error meta/label-value runtime
      spec:
        accessModes: [ReadWriteOnce]
        resources: {requests: {storage: 1Gi}}
  template:
    metadata: {labels: {app: web}}
    spec:
      containers: [{name: app, image: nginx}]
