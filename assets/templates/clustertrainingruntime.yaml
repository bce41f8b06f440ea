# ClusterTrainingRuntime: A PyTorch blueprint for GPU nodes that TrainJobs in any namespace can use.
apiVersion: trainer.kubeflow.org/v1alpha1
kind: ClusterTrainingRuntime
metadata:
  name: torch-gpu
  labels:
    trainer.kubeflow.org/framework: torch # The Kubeflow SDK reads this.
spec:
  mlPolicy:
    numNodes: 2 # A TrainJob's `numNodes` replaces it.
    torch: {}
  template:
    spec:
      failurePolicy:
        maxRestarts: 3 # When one node fails, all start again.
      replicatedJobs:
        - name: node
          template:
            metadata:
              labels:
                # This label marks the job that gets the TrainJob's `trainer`.
                trainer.kubeflow.org/trainjob-ancestor-step: trainer
            spec:
              backoffLimit: 0
              template:
                spec:
                  tolerations:
                    - key: nvidia.com/gpu
                      operator: Exists
                  containers:
                    - name: node # The trainer job's container has this name.
                      image: pytorch/pytorch:2.7.1-cuda12.8-cudnn9-runtime
                      resources:
                        limits:
                          nvidia.com/gpu: 1
                      volumeMounts:
                        - name: shared-memory # Data loaders need more than the default 64 MiB.
                          mountPath: /dev/shm
                  volumes:
                    - name: shared-memory
                      emptyDir:
                        medium: Memory
