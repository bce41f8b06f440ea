apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: routes.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Route, plural: routes}
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            target: {type: object, properties: {host: {type: string}}}
            rules: {type: array, items: {type: object, properties: {path: {type: string}}}}
---
apiVersion: example.com/v1
kind: Route
metadata: {name: swapped}
target:
  - host: example.com #! error schema/unknown-field
rules:
  path: / #! error schema/unknown-field
---
apiVersion: example.com/v1
kind: Route
metadata: {name: without-fields}
target: [example.com] #! error schema/wrong-type
