apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata: {name: high}
value: 1000000000
---
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata: {name: too-high}
value: 2000000000 #! error policy/priority-class
---
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata: {name: system-important} #! error policy/priority-class
value: 1000
---
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata: {name: system-node-critical}
value: 1000 #! error policy/priority-class
---
apiVersion: node.k8s.io/v1
kind: RuntimeClass
metadata: {name: gvisor}
handler: io.containerd.runsc.v1 #! error policy/runtime-class
---
apiVersion: node.k8s.io/v1
kind: RuntimeClass
metadata: {name: kata}
handler: kata
overhead: {podFixed: {cpu: 250m}}
scheduling:
  tolerations:
    - {key: sandbox, operator: Exists}
    - {key: sandbox, operator: Exists} #! error policy/runtime-class
