apiVersion: batch/v1
kind: CronJob
metadata: {name: orders-database-replicas-for-the-european-shop-front}
spec:
  schedule: "*/15 9-17 ? * mon-fri"
  timeZone: America/Argentina/Salta
  jobTemplate:
    spec:
      template:
        spec:
          restartPolicy: Never
          containers: [{name: app, image: nginx}]
---
apiVersion: batch/v1
kind: CronJob
metadata:
  name: orders-database-replicas-for-the-european-shop-front2 #! error workloads/cron-job-name
spec:
  schedule: "@daily"
  jobTemplate:
    spec:
      template:
        spec:
          restartPolicy: Never
          containers: [{name: app, image: nginx}]
---
apiVersion: batch/v1
kind: CronJob
metadata: {name: sunday}
spec:
  schedule: "0 3 * * 7" #! error workloads/schedule
  jobTemplate:
    spec:
      template:
        spec:
          restartPolicy: Never
          containers: [{name: app, image: nginx}]
---
apiVersion: batch/v1
kind: CronJob
metadata: {name: seconds}
spec:
  schedule: "0 30 2 * * ?" #! error workloads/schedule
  jobTemplate:
    spec:
      template:
        spec:
          restartPolicy: Never
          containers: [{name: app, image: nginx}]
---
apiVersion: batch/v1
kind: CronJob
metadata: {name: inline-zone}
spec:
  schedule: "CRON_TZ=Asia/Tokyo 0 3 * * *" #! error workloads/schedule
  jobTemplate:
    spec:
      template:
        spec:
          restartPolicy: Never
          containers: [{name: app, image: nginx}]
---
apiVersion: batch/v1
kind: CronJob
metadata: {name: february}
spec:
  schedule: "0 0 30 2 *" #! warning workloads/schedule-never-fires
  jobTemplate:
    spec:
      template:
        spec:
          restartPolicy: Never
          containers: [{name: app, image: nginx}]
---
apiVersion: batch/v1
kind: CronJob
metadata: {name: zone}
spec:
  schedule: "@daily"
  timeZone: europe/berlin #! error workloads/time-zone
  jobTemplate:
    spec:
      template:
        spec:
          restartPolicy: Never
          containers: [{name: app, image: nginx}]
---
apiVersion: batch/v1
kind: CronJob
metadata: {name: selector}
spec:
  schedule: "@daily"
  jobTemplate:
    spec:
      selector: {matchLabels: {app: web}} #! error workloads/job-selector
      template:
        spec:
          restartPolicy: Never
          containers: [{name: app, image: nginx}]
---
apiVersion: batch/v1
kind: CronJob
metadata: {name: job-label}
spec:
  schedule: "@daily"
  jobTemplate:
    metadata: {labels: {owner: shop team}} #! error meta/label-value runtime
    spec:
      template:
        spec:
          restartPolicy: Never
          containers: [{name: app, image: nginx}]
