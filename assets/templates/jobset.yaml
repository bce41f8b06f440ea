# JobSet: A driver and four workers that start, restart and finish together.
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: simulation
spec:
  successPolicy: # The set is complete when the driver is.
    operator: All
    targetReplicatedJobs: [driver]
  failurePolicy:
    maxRestarts: 3
  replicatedJobs:
    - name: workers
      replicas: 1 # The number of Jobs.
      template:
        spec:
          parallelism: 4 # The pods in each Job. Set `completions` with it.
          completions: 4
          backoffLimit: 0
          template:
            spec:
              containers:
                - name: worker
                  image: python:3.13-slim
                  command: [python, -m, http.server, "8000"]
                  resources:
                    requests:
                      cpu: 500m
                      memory: 256Mi
    - name: driver
      dependsOn: # Only an earlier job can be named.
        - name: workers
          status: Ready
      template:
        spec:
          template:
            spec:
              containers:
                - name: driver
                  image: busybox:1.37
                  # A pod's address is <jobset>-<job>-<job index>-<pod index>.<jobset>.
                  command: [wget, -O-, "http://simulation-workers-0-0.simulation:8000"]
