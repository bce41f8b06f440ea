# TrainJob: Distributed PyTorch training on the runtime that Kubeflow Trainer ships.
apiVersion: trainer.kubeflow.org/v1alpha1
kind: TrainJob
metadata:
  name: fashion-mnist # At most 48 characters, because the pods are named after it.
spec:
  runtimeRef:
    name: torch-distributed # A ClusterTrainingRuntime, unless `kind` says otherwise.
  trainer:
    image: pytorch/pytorch:2.7.1-cuda12.8-cudnn9-runtime
    command: [torchrun, /workspace/train.py]
    numNodes: 2 # One pod for each node.
    env:
      - name: EPOCHS
        value: "10" # A value is always a string.
    resourcesPerNode:
      requests:
        cpu: "4"
        memory: 16Gi
      limits:
        memory: 16Gi
        nvidia.com/gpu: 1 # A GPU needs only its limit.
