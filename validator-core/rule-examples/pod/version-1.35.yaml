# options: --kubernetes-version 1.35
apiVersion: v1
kind: Pod
metadata: {name: restart-rules}
spec:
  restartPolicy: Never
  containers:
    - name: train
      image: trainer:1
      restartPolicy: Never
      restartPolicyRules:
        - {action: Restart, exitCodes: {operator: In, values: [42]}}
        - {action: Restart} #! error pod/restart-rules
        - {action: RestartAllContainers, exitCodes: {operator: In, values: [88]}} #! error pod/restart-rules
---
apiVersion: v1
kind: Pod
metadata: {name: env-files}
spec:
  containers:
    - name: web
      image: nginx:1.27
      env:
        - {name: A, valueFrom: {fileKeyRef: {volumeName: scratch, path: app.env, key: A}}}
        - {name: B, valueFrom: {fileKeyRef: {volumeName: config, path: app.env, key: B}}} #! error pod/env-reference
  volumes:
    - {name: scratch, emptyDir: {}}
    - {name: config, configMap: {name: web}}
    - {name: model, image: {reference: "registry.example/model:1"}}
    - {name: weights, image: {}} #! error pod/image
---
apiVersion: v1
kind: Pod
metadata: {name: overridden}
spec:
  hostNetwork: true
  hostnameOverride: web.example.com #! error pod/hostname
  containers: [{name: web, image: nginx:1.27}]
---
apiVersion: v1
kind: Pod
metadata: {name: compared}
spec:
  tolerations: [{key: tier, operator: Gt, value: "3"}] #! error pod/toleration
  containers: [{name: web, image: nginx:1.27}]
