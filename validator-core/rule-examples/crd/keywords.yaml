apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: feeds.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Feed, plural: feeds}
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            since: {type: string, format: date-time}
            port: {type: integer, multipleOf: 10, not: {enum: [20]}}
            title: {type: string, pattern: '^\p{Lu}'}
            source:
              type: object
              properties:
                url: {type: string}
                path: {type: string}
              oneOf: [{required: [url]}, {required: [path]}]
---
apiVersion: example.com/v1
kind: Feed
metadata: {name: format}
since: "2030-01-31" #! error schema/format
---
apiVersion: example.com/v1
kind: Feed
metadata: {name: step}
port: 25 #! error schema/multiple-of
---
apiVersion: example.com/v1
kind: Feed
metadata: {name: excluded}
port: 20 #! error schema/excluded
---
apiVersion: example.com/v1
kind: Feed
metadata: {name: accented}
title: État #! info schema/unchecked
---
apiVersion: example.com/v1
kind: Feed
metadata: {name: neither}
source: {} #! error schema/alternatives
---
apiVersion: example.com/v1
kind: Feed
metadata: {name: both}
source:
  url: https://example.com
  path: /feed #! error schema/alternatives
---
apiVersion: example.com/v1
kind: Feed
metadata: {name: fine}
since: "2030-01-31T08:00:00Z"
port: 30
title: News
source: {path: /feed}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: teams.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Team, plural: teams}
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          required: [members]
          properties:
            members:
              type: array
              minItems: 1
              x-kubernetes-list-type: set
              items: {type: string, pattern: '^[a-z]+$'}
---
apiVersion: example.com/v1
kind: Team #! error schema/required
metadata: {name: missing}
---
apiVersion: example.com/v1
kind: Team
metadata: {name: empty}
members: [] #! error schema/size
---
apiVersion: example.com/v1
kind: Team
metadata: {name: capital}
members: [Build] #! error schema/pattern
---
apiVersion: example.com/v1
kind: Team
metadata: {name: twice}
members:
  - build
  - build #! error schema/duplicate-item
