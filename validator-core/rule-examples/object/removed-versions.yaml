apiVersion: policy/v1beta1 #! error object/api-removed
kind: PodDisruptionBudget
metadata: {name: web}
spec: {minAvailable: 1, selector: {matchLabels: {app: web}}}
---
apiVersion: extensions/v1beta1 #! error object/api-removed
kind: PodSecurityPolicy
metadata: {name: restricted}
spec: {privileged: false, runAsUser: {rule: MustRunAsNonRoot}, volumes: [configMap]}
---
apiVersion: v1 #! warning object/api-deprecated
kind: Endpoints
metadata: {name: db}
---
apiVersion: storage.k8s.io/v1beta1 #! warning object/api-off-by-default
kind: VolumeAttributesClass
metadata: {name: gold}
driverName: ebs.csi.aws.com
parameters: {iops: "4000"}
