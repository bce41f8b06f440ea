# options: --kubernetes-version 1.31
apiVersion: v1
kind: Endpoints
metadata: {name: db}
---
apiVersion: resource.k8s.io/v1 #! error object/kind-not-served
kind: DeviceClass
metadata: {name: gpu.example.com}
spec: {selectors: [{cel: {expression: device.driver == "gpu.example.com"}}]}
---
apiVersion: resource.k8s.io/v1alpha3 #! warning object/api-off-by-default
kind: DeviceClass #! info object/no-schema
metadata: {name: nic.example.com}
spec: {selectors: [{cel: {expression: device.driver == "nic.example.com"}}]}
---
apiVersion: flowcontrol.apiserver.k8s.io/v1beta3 #! warning object/api-deprecated
kind: FlowSchema
metadata: {name: batch}
spec:
  priorityLevelConfiguration: {name: workload-low}
  precedence: 1000 #! error schema/unknown-field
