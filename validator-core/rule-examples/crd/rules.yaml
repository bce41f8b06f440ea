apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: pools.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Pool, plural: pools}
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            min: {type: integer, default: 1}
            max: {type: integer}
            zone: {type: string}
          x-kubernetes-validations:
            - rule: self.min <= self.max
              message: min cannot be above max
            - rule: has(self.zone) || self.min < 5
              messageExpression: "'%d members need a zone'.format([self.min])"
              fieldPath: .min
---
apiVersion: example.com/v1
kind: Pool
metadata: {name: reversed}
min: 3
#    ^ error schema/cel-rule
max: 2
---
apiVersion: example.com/v1
kind: Pool
metadata: {name: large}
max: 9
min: 5
#    ^ error schema/cel-rule
zone: null
---
apiVersion: example.com/v1
kind: Pool #! error schema/cel-error
metadata: {name: open}
zone: west
---
apiVersion: example.com/v1
kind: Pool
metadata: {name: mistyped}
max: two #! error schema/wrong-type
---
apiVersion: example.com/v1
kind: Pool
metadata: {name: fine}
max: 2
