apiVersion: batch/v1
kind: Job
metadata: {name: valid}
spec:
  completionMode: Indexed
  completions: 5
  podFailurePolicy:
    rules:
      - action: FailJob
        onExitCodes: {containerName: app, operator: In, values: [1, 42]}
      - action: Ignore
        onPodConditions: [{type: DisruptionTarget}]
  successPolicy:
    rules: [{succeededIndexes: "0,2-4", succeededCount: 4}]
  template:
    spec:
      restartPolicy: Never
      containers: [{name: app, image: nginx}]
---
apiVersion: batch/v1
kind: Job
metadata: {name: rules}
spec:
  podFailurePolicy:
    rules:
      - action: Ignore #! error workloads/job-failure-rule
      - action: FailIndex #! error workloads/job-failure-rule
        onPodConditions: [{type: DisruptionTarget}]
  template:
    spec:
      restartPolicy: Never
      containers: [{name: app, image: nginx}]
---
apiVersion: batch/v1
kind: Job
metadata: {name: codes}
spec:
  podFailurePolicy:
    rules:
      - action: FailJob
        onExitCodes:
          containerName: apps #! error workloads/job-exit-codes
          operator: NotIn
          values: [42, 0] #! error workloads/job-exit-codes
      - action: Count
        onExitCodes: {operator: In, values: [0, 1]} #! error workloads/job-exit-codes
  template:
    spec:
      restartPolicy: Never
      containers: [{name: app, image: nginx}]
---
apiVersion: batch/v1
kind: Job
metadata: {name: replacement}
spec:
  podReplacementPolicy: TerminatingOrFailed #! error workloads/job-replacement-policy
  podFailurePolicy: {rules: []}
  template:
    spec:
      restartPolicy: OnFailure #! error workloads/job-restart-policy
      containers: [{name: app, image: nginx}]
---
apiVersion: batch/v1
kind: Job
metadata: {name: success}
spec:
  completionMode: Indexed
  completions: 5
  successPolicy:
    rules:
      - succeededIndexes: 1-5 #! error workloads/job-success-rule
      - succeededIndexes: 3,1 #! error workloads/job-success-rule
      - {succeededIndexes: 0-1, succeededCount: 3} #! error workloads/job-success-rule
  template:
    spec:
      restartPolicy: Never
      containers: [{name: app, image: nginx}]
