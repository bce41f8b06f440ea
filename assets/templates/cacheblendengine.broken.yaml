# CacheBlendEngine that never runs: The cluster admits it, then the operator marks it as failed.
apiVersion: lmcache.lmcache.ai/v1alpha1
kind: CacheBlendEngine
metadata:
  name: blend
spec:
  l1:
    sizeGB: 60
  server:
    # The CRD takes any number here. The operator does not.
    chunkSize: 512
  blend:
    # Meant as 15 percent.
    recompRatio: 15
  injection:
    payloadImage:
      repository: registry.example.com/cacheblend-plugin
      tag: v1
