# TrainJob with its runtime: A run and the blueprint that it builds on, checked as the merged whole.
apiVersion: trainer.kubeflow.org/v1alpha1
kind: TrainJob
metadata:
  name: summarizer
  namespace: research
spec:
  runtimeRef:
    kind: TrainingRuntime # It must be in the same namespace.
    name: torch-gpu
  trainer:
    command: [torchrun, /workspace/train.py]
    numNodes: 4
    resourcesPerNode:
      requests:
        memory: 24Gi # It must fit under the runtime's limit, below.
  runtimePatches: # For what `trainer` cannot set: volumes, scheduling, the service account.
    - manager: example.com/research
      trainingRuntimeSpec:
        template:
          spec:
            replicatedJobs:
              - name: node
                template:
                  spec:
                    template:
                      spec:
                        volumes:
                          - name: corpus
                            persistentVolumeClaim:
                              claimName: corpus
                        containers:
                          - name: node
                            volumeMounts:
                              - name: corpus
                                mountPath: /data
---
apiVersion: trainer.kubeflow.org/v1alpha1
kind: TrainingRuntime
metadata:
  name: torch-gpu
  namespace: research
spec:
  mlPolicy:
    numNodes: 1
    torch: {}
  template:
    spec:
      replicatedJobs:
        - name: node
          template:
            metadata:
              labels:
                # This label marks the job that gets the TrainJob's `trainer`.
                trainer.kubeflow.org/trainjob-ancestor-step: trainer
            spec:
              template:
                spec:
                  containers:
                    - name: node
                      image: pytorch/pytorch:2.7.1-cuda12.8-cudnn9-runtime
                      resources:
                        limits:
                          cpu: "8"
                          memory: 32Gi
                          nvidia.com/gpu: 2
