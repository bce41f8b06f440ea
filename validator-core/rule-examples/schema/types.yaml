apiVersion: v1
kind: ConfigMap
metadata: {name: countries}
data:
  norway: no
  #       ^^ error schema/wrong-type
  sweden: "se"
---
apiVersion: v1
kind: Pod
metadata: {name: units}
spec:
  containers:
    - name: web
      image: nginx:1.27
      resources:
        limits: {memory: 512MB, cpu: "1"}
        #                ^^^^^ error schema/quantity
---
apiVersion: v1
kind: Pod
metadata: {name: policy}
spec:
  containers:
    - name: web
      image: nginx:1.27
      imagePullPolicy: always
      #                ^^^^^^ error schema/unknown-value
---
apiVersion: v1
kind: Pod
metadata: {name: shapes}
spec:
  hostNetwork: "false"
  #            ^^^^^^^ error schema/wrong-type
  terminationGracePeriodSeconds: "30"
  #                              ^^^^ error schema/wrong-type
  activeDeadlineSeconds: 1.5
  #                      ^^^ error schema/wrong-type
  containers:
    - name: web
      image: nginx:1.27
      command: nginx
      #        ^^^^^ error schema/wrong-type
      ports: #! error schema/wrong-type
        name: http # the dash is missing
        containerPort: 80
      env:
        - {name: VERSION, value: 1.10}
        #                        ^^^^ error schema/wrong-type
---
apiVersion: v1
kind: Secret
metadata: {name: plain}
data:
  token: not base64
  #      ^^^^^^^^^^ error schema/wrong-type
  other: b2s=
---
apiVersion: v1
kind: Service
metadata: {name: zeroes}
spec:
  type: NodePort
  externalTrafficPolicy: 0 #! error schema/wrong-type
  ports:
    - {name: a, port: 80, targetPort: false} #! error schema/wrong-type
    - {name: b, port: 81, targetPort: 0}
    - {name: c, port: 82, targetPort: ""}
