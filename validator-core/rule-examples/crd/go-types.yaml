# A supplied CRD replaces the operator's schema, but the operator still decodes into its Go types.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: lmcachecoordinators.lmcache.lmcache.ai}
spec:
  group: lmcache.lmcache.ai
  scope: Namespaced
  names: {kind: LMCacheCoordinator, plural: lmcachecoordinators}
  versions:
    - name: v1alpha1
      served: true
      storage: true
      schema:
        openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}
---
apiVersion: lmcache.lmcache.ai/v1alpha1
kind: LMCacheCoordinator
metadata: {name: undecodable}
spec:
  port: 9300
  prometheus: {port: 3000000000} #! error schema/wrong-type
  resourceOverrides:
    limits: {memory: 2 gigs} #! error schema/quantity
  volumes:
    - name: scratch
      emptyDir: {sizeLimit: lots} #! error schema/quantity
---
apiVersion: lmcache.lmcache.ai/v1alpha1
kind: LMCacheCoordinator
metadata: {name: decodable}
spec:
  port: 9300
  prometheus: {port: 9090}
  resourceOverrides:
    limits: {memory: 2Gi}
  onlyInTheSuppliedSchema: 3000000000
