apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: disks.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Disk, plural: disks}
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            size:
              type: integer
              maximum: 100
              x-kubernetes-validations:
                - {rule: self >= oldSelf, message: a disk cannot shrink}
            label:
              type: string
              x-kubernetes-validations:
                - rule: oldSelf.hasValue() || self != 'legacy'
                  optionalOldSelf: true
---
apiVersion: example.com/v1
kind: Disk
metadata: {name: shrunk}
size: 5 #! error schema/cel-transition
---
apiVersion: example.com/v1
kind: Disk
metadata: {name: left-alone}
size: 200 #! warning schema/out-of-range
label: legacy
---
apiVersion: example.com/v1
kind: Disk
metadata: {name: grown}
size: 300 #! error schema/out-of-range
---
apiVersion: example.com/v1
kind: Disk
metadata: {name: new}
size: 1
label: legacy #! error schema/cel-transition
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.example.com}
spec:
  group: example.com
  scope: Cluster #! error crd/immutable
  names: {kind: Widget, plural: widgets}
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          x-kubernetes-preserve-unknown-fields: true
--- # stored
apiVersion: example.com/v1
kind: Disk
metadata: {name: shrunk}
size: 10
---
apiVersion: example.com/v1
kind: Disk
metadata: {name: left-alone}
size: 200
label: old
---
apiVersion: example.com/v1
kind: Disk
metadata: {name: grown}
size: 200
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Widget, plural: widgets}
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          x-kubernetes-preserve-unknown-fields: true
