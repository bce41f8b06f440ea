# LMCacheEngine: An LMCache server on each GPU node, with Redis behind it.
apiVersion: lmcache.lmcache.ai/v1alpha1
kind: LMCacheEngine
metadata:
  name: cache
spec:
  image:
    # The operator joins these, so keep the tag out of the repository.
    repository: lmcache/vllm-openai
    tag: latest
  l1:
    # The pod requests this much memory, and 5 GiB more.
    sizeGB: 60
  # Exactly one of resp and raw.
  l2Backend:
    resp:
      host: redis.default.svc
      port: 6379
      authSecretRef:
        name: redis-auth
  prometheus:
    enabled: true
    port: 9090
  tolerations:
    - key: nvidia.com/gpu
      operator: Exists
      effect: NoSchedule
