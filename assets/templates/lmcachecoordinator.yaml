# LMCacheCoordinator: Tracks a cluster's LMCache engines and evicts from their shared storage.
# An engine registers with it through spec.coordinator.ref.name.
apiVersion: lmcache.lmcache.ai/v1alpha1
kind: LMCacheCoordinator
metadata:
  name: coordinator
spec:
  replicas: 1
  port: 9300
  # Seconds without a heartbeat before an engine counts as gone.
  instanceTimeout: 30
  # At 90% of a quota, evict a fifth.
  triggerWatermark: 0.9
  evictionRatio: 0.2
  resourceOverrides:
    requests:
      cpu: 500m
      memory: 1Gi
