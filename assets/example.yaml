# A cluster admits this TrainJob, and then no pod ever starts.
# Point at the marks to see why, or paste your own manifests.
apiVersion: trainer.kubeflow.org/v1alpha1
kind: TrainJob
metadata:
  name: fine-tune
spec:
  runtimeRef:
    name: torch-distributed
  trainer:
    numNodes: 4
    env:
      - name: EPOCHS=10
    resourcesPerNode:
      requests: {cpu: 8, memory: 64Gi}
      limits: {memory: 32Gi, nvidia.com/gpu: 2}
