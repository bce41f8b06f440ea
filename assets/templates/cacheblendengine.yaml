# CacheBlendEngine: An LMCache server on each GPU node that reuses cached text anywhere in a prompt.
apiVersion: lmcache.lmcache.ai/v1alpha1
kind: CacheBlendEngine
metadata:
  name: blend
spec:
  l1:
    # The pod requests this much memory, and 5 GiB more.
    sizeGB: 60
  server:
    port: 5555
    # CacheBlend works with no other size.
    chunkSize: 256
  blend:
    checkLayer: 1
    # The share of reused tokens that is computed again.
    recompRatio: 0.15
  eviction:
    policy: LRU
    triggerWatermark: 0.8
    evictionRatio: 0.2
  # A vLLM pod opts in with the label lmcache.ai/cacheblend-inject: "true"
  # and the annotation lmcache.ai/cacheblend-engine: blend.
  injection:
    payloadImage:
      # Put your own image of the CacheBlend plugin here.
      repository: registry.example.com/cacheblend-plugin
      tag: v1
