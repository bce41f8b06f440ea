# Job: Runs a task to completion in numbered parts, a few at a time.
apiVersion: batch/v1
kind: Job
metadata:
  name: process
spec:
  completionMode: Indexed # Each pod finds its number in JOB_COMPLETION_INDEX.
  completions: 6
  parallelism: 2
  backoffLimit: 4 # The Job fails after this many retries.
  ttlSecondsAfterFinished: 3600 # It is deleted an hour after it ends.
  template:
    spec:
      restartPolicy: Never # Or OnFailure. A Job cannot use the default, Always.
      containers:
        - name: process
          image: busybox:1.37
          command: [sh, -c, 'echo "Processing part $JOB_COMPLETION_INDEX"']
          resources:
            requests:
              cpu: 100m
              memory: 32Mi
            limits:
              memory: 32Mi
