# Broken TrainJob: The cluster admits it, but no pod ever starts.
apiVersion: trainer.kubeflow.org/v1alpha1
kind: TrainJob
metadata:
  name: fashion-mnist
spec:
  runtimeRef:
    name: torch-distributed
  trainer:
    numNodes: 2
    env:
      - name: NCCL_DEBUG=INFO
    resourcesPerNode:
      requests:
        memory: 32Gi
      limits:
        memory: 16Gi
