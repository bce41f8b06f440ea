apiVersion: v1
kind: Pod
metadata: {name: empty}
spec:
  containers: [] #! error pod/containers-required
---
apiVersion: v1
kind: Pod
metadata: {name: names}
spec:
  initContainers:
    - {name: web, image: busybox:1.37} #! error pod/container-name
  containers:
    - {name: web, image: nginx:1.27}
    - name: Log_Shipper
      #     ^^^^^^^^^^^ error pod/container-name
      image: busybox:1.37
    - image: redis:7 #! error pod/container-name
---
apiVersion: v1
kind: Pod
metadata: {name: images}
spec:
  containers:
    - name: web #! error pod/image
    - name: cache
      image: "redis:7 " #! error pod/image
---
apiVersion: v1
kind: Pod
metadata: {name: references}
spec:
  containers:
    - {name: web, image: "registry.example:5000/team/web:RC1"}
    - {name: api, image: "registry.example/Team/api:1"} #! warning pod/image-reference
    - {name: job, image: "https://registry.example/job:1"} #! warning pod/image-reference
---
apiVersion: v1
kind: Pod
metadata: {name: init-probe}
spec:
  initContainers:
    - name: migrate
      image: busybox:1.37
      readinessProbe: {exec: {command: ["true"]}} #! error pod/init-container-field
    - name: proxy
      image: envoy:1.32
      restartPolicy: Always
      readinessProbe: {exec: {command: ["true"]}}
  containers: [{name: web, image: nginx:1.27}]
---
apiVersion: v1
kind: Pod
metadata: {name: debugged}
spec:
  containers: [{name: web, image: nginx:1.27}]
  ephemeralContainers: [{name: shell, image: busybox:1.37}] #! error pod/ephemeral-containers
