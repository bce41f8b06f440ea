# options: --kubernetes-version 1.33
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: releases.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Release, plural: releases}
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            version: {type: string, maxLength: 20}
          x-kubernetes-validations:
            - rule: isSemver(self.version) #! error crd/cel-not-in-version
            - rule: self.version.split('.').all(at, part, at < 3)
---
apiVersion: example.com/v1
kind: Release
metadata: {name: still-checked}
version: one #! error schema/cel-rule
