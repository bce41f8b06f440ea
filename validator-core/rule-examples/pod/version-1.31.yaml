# options: --kubernetes-version 1.31
apiVersion: v1
kind: Pod
metadata: {name: restarts}
spec:
  initContainers:
    - {name: migrate, image: busybox:1.37, restartPolicy: Never} #! error pod/container-restart-policy
  containers:
    - name: web
      image: nginx:1.27
      restartPolicy: Never #! error pod/container-restart-policy
---
apiVersion: v1
kind: Pod
metadata: {name: stricter}
spec:
  dnsConfig: {searches: [_tcp.example.com]} #! error pod/dns-config
  containers:
    - name: web
      image: nginx:1.27
      env: [{name: "log level", value: info}] #! error pod/env-name
      lifecycle: {preStop: {sleep: {seconds: 0}}} #! error pod/sleep-duration
---
apiVersion: v1
kind: Pod
metadata: {name: laxer}
spec:
  containers: [{name: web, image: nginx:1.27}]
  affinity:
    nodeAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
        nodeSelectorTerms:
          - matchExpressions: [{key: disk, operator: In, values: [very fast]}] #! warning pod/matches-no-node
