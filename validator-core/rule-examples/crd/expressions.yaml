# options: --kubernetes-version 1.34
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
          properties:
            size: {type: integer}
          x-kubernetes-validations:
            - rule: self.size > 0
            - rule: self.szie < 9 #! error crd/cel-expression
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: gadgets.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Gadget, plural: gadgets}
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            size: {type: integer}
          x-kubernetes-validations:
            - rule: self.size > 0
              fieldPath: size #! error crd/cel-rule-fields
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: gizmos.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Gizmo, plural: gizmos}
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            sizes:
              type: array
              items:
                type: integer
                x-kubernetes-validations:
                  - rule: self >= oldSelf #! error crd/cel-old-self
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: levers.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Lever, plural: levers}
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            unbounded: {type: array, items: {type: string}}
            bounded: {type: array, maxItems: 100, items: {type: string, maxLength: 63}}
          x-kubernetes-validations:
            - rule: self.unbounded.all(name, name.matches('^[a-z]+$')) #! error crd/cel-cost
            - rule: self.bounded.all(name, name.matches('^[a-z]+$'))
            - rule: self.unbounded.isSorted() #! error crd/cel-cost
            - rule: self.bounded.isSorted()
