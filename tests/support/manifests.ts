// Small valid manifests, for tests to break.
import { readFileSync } from "node:fs";

export const template = (file: string) => readFileSync(`assets/templates/${file}`, "utf8");
export const fixture = (file: string) => readFileSync(`tests/fixtures/${file}`, "utf8");

export const configMap = (name: string) => `apiVersion: v1
kind: ConfigMap
metadata:
  name: ${name}
data:
  mode: fast
`;

export const secret = `apiVersion: v1
kind: Secret
metadata:
  name: login
stringData:
  password: hunter2
`;

export const deployment = (name = "web") => `apiVersion: apps/v1
kind: Deployment
metadata:
  name: ${name}
spec:
  replicas: 3
  selector:
    matchLabels: {app: ${name}}
  template:
    metadata:
      labels: {app: ${name}}
    spec:
      containers:
        - name: server # the only one
          image: nginx:1.27
          imagePullPolicy: Always
          resources:
            requests: {cpu: 500m, memory: 1Gi}
          volumeMounts:
            - {name: scratch, mountPath: /tmp}
      volumes:
        - name: scratch
          emptyDir: {}
`;

/** A Deployment whose one fault, on line 16, is a misspelt field. */
export const misspelt = (name = "web") => deployment(name).replace("imagePullPolicy", "imagePullPolcy");

export const crd = `apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: pools.example.com
spec:
  group: example.com
  scope: Namespaced
  names: {plural: pools, kind: Pool}
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              x-kubernetes-validations:
                - rule: self.min <= self.max
                  message: min must not be above max
                  fieldPath: .min
              properties:
                min: {type: integer, description: The fewest members.}
                max: {type: integer}
`;

export const pool = `apiVersion: example.com/v1
kind: Pool
metadata:
  name: workers
spec:
  max: 5
  min: 2
`;
