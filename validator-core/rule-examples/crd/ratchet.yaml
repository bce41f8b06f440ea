# A field without a schema counts as changed, except inside a list without keys.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: shelves.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Shelf, plural: shelves}
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          x-kubernetes-validations: [{rule: "!has(self.retired)"}]
          properties:
            retired: {type: boolean}
            spec:
              type: object
              x-kubernetes-validations: [{rule: self.books < 5}]
              properties:
                books: {type: integer}
                size: {type: object, properties: {width: {type: integer}}}
                notes: {type: object, x-kubernetes-preserve-unknown-fields: true}
                history: {type: array, items: {type: object, x-kubernetes-preserve-unknown-fields: true}}
---
apiVersion: example.com/v1
kind: Shelf
metadata: {name: plain}
spec: {books: 9, size: {width: 1}} #! warning schema/cel-rule
---
apiVersion: example.com/v1
kind: Shelf
metadata: {name: open}
spec: {books: 9, notes: {any: thing}} #! error schema/cel-rule
---
apiVersion: example.com/v1
kind: Shelf
metadata: {name: listed}
spec: {books: 9, history: [{any: thing}]} #! warning schema/cel-rule
---
apiVersion: example.com/v1
kind: Shelf
metadata: {name: root}
retired: true #! error schema/cel-rule
--- # stored
apiVersion: example.com/v1
kind: Shelf
metadata: {name: plain}
spec: {books: 9, size: {width: 1}}
---
apiVersion: example.com/v1
kind: Shelf
metadata: {name: open}
spec: {books: 9, notes: {any: thing}}
---
apiVersion: example.com/v1
kind: Shelf
metadata: {name: listed}
spec: {books: 9, history: [{any: thing}]}
---
apiVersion: example.com/v1
kind: Shelf
metadata: {name: root}
retired: true
