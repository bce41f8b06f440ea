# CronJob: Starts a Job on a schedule.
apiVersion: batch/v1
kind: CronJob
metadata:
  name: nightly-report # At most 52 characters.
spec:
  # Minute, hour, day of the month, month, day of the week (0 is Sunday).
  schedule: "30 2 * * 1-5"
  timeZone: Etc/UTC
  concurrencyPolicy: Forbid # Skip a run while the last one is still going.
  jobTemplate:
    spec:
      backoffLimit: 2
      template:
        spec:
          restartPolicy: OnFailure
          containers:
            - name: report
              image: busybox:1.37
              command: [sh, -c, "date; echo Writing the report"]
              resources:
                requests:
                  cpu: 100m
                  memory: 32Mi
                limits:
                  memory: 32Mi
