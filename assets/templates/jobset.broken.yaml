# Broken JobSet: The cluster admits it, but its Job is refused.
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: simulation
spec:
  replicatedJobs:
    - name: workers
      template:
        spec:
          parallelism: 4
          template:
            spec:
              containers:
                - name: worker
                  image: python:3.13-slim
                  resources:
                    requests:
                      nvidia.com/gpu: 1
