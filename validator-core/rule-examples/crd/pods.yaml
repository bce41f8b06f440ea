apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: runners.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Runner, plural: runners}
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            pod:
              type: object
              properties:
                restartPolicy: {type: string}
                volumes: {type: array, items: {type: object, x-kubernetes-preserve-unknown-fields: true}}
                containers:
                  type: array
                  items:
                    type: object
                    x-kubernetes-preserve-unknown-fields: true
                    properties:
                      image: {type: string}
---
apiVersion: example.com/v1
kind: Runner
metadata: {name: faulty}
pod:
  containers:
    - name: Main #! warning pod/container-name runtime
      image: busybox:1.37
---
apiVersion: example.com/v1
kind: Runner
metadata: {name: left-to-the-operator}
pod:
  containers:
    - volumeMounts: [{name: data, mountPath: /data}]
      readinessProbe: {periodSeconds: 5}
    - name: "{{ .Name }}"
