apiVersion: v1
kind: ResourceQuota
metadata: {name: team}
spec:
  hard: {pods: 10, requests.cpu: 500m, requests.nvidia.com/gpu: 2, count/jobs.batch: 5}
  scopes: [NotTerminating]
---
apiVersion: v1
kind: ResourceQuota
metadata: {name: storage}
spec:
  hard:
    storage: 100Gi #! error policy/quota-limit
---
apiVersion: v1
kind: ResourceQuota
metadata: {name: amounts}
spec:
  hard:
    pods: 1.5 #! error policy/quota-limit
    cpu: -1 #! error policy/quota-limit
---
apiVersion: v1
kind: ResourceQuota
metadata: {name: best-effort}
spec:
  hard: {cpu: 4}
  scopes: [BestEffort] #! error policy/quota-scope
---
apiVersion: v1
kind: ResourceQuota
metadata: {name: selectors}
spec:
  scopes: [Terminating, NotTerminating] #! error policy/quota-scope
  scopeSelector:
    matchExpressions:
      - {scopeName: BestEffort, operator: In, values: [high]} #! error policy/quota-scope
      - {scopeName: PriorityClass, operator: In} #! error policy/quota-scope
---
apiVersion: v1
kind: ResourceQuota
metadata: {name: rescoped}
spec:
  scopes: [BestEffort] #! error policy/quota-scope
--- # stored
apiVersion: v1
kind: ResourceQuota
metadata: {name: rescoped}
spec: {scopes: [Terminating]}
