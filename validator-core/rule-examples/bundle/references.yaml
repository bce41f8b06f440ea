apiVersion: v1
kind: ConfigMap
metadata: {name: settings}
data: {log-level: debug}
---
apiVersion: v1
kind: Secret
metadata: {name: filled-in-later}
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: web}
spec:
  selector:
    matchLabels: {app: web}
  template:
    metadata:
      labels: {app: web}
    spec:
      containers:
        - name: web
          image: nginx:1.27
          env:
            - name: LEVEL
              valueFrom:
                configMapKeyRef: {name: settings, key: loglevel}
                #                                      ^^^^^^^^ warning bundle/missing-key
            - {name: A, valueFrom: {configMapKeyRef: {name: settings, key: log-level}}}
            - {name: B, valueFrom: {configMapKeyRef: {name: settings, key: absent, optional: true}}}
            - {name: C, valueFrom: {configMapKeyRef: {name: elsewhere, key: absent}}}
            - {name: D, valueFrom: {secretKeyRef: {name: filled-in-later, key: token}}}
      volumes:
        - name: settings
          configMap:
            name: settings
            items: [{key: nginx.conf, path: nginx.conf}] #! warning bundle/missing-key
---
apiVersion: v1
kind: Service
metadata: {name: web}
spec:
  selector: {app: web}
  ports: [{name: http, port: 80, targetPort: 8080}]
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: web}
spec:
  defaultBackend:
    service: {name: web, port: {number: 8080}}
    #                                   ^^^^ warning bundle/ingress-port
  rules:
    - http:
        paths:
          - {path: /a, pathType: Prefix, backend: {service: {name: web, port: {name: http}}}}
          - {path: /b, pathType: Prefix, backend: {service: {name: web, port: {number: 80}}}}
          - {path: /c, pathType: Prefix, backend: {service: {name: elsewhere, port: {number: 1}}}}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {name: web}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
  #                                           ^^^^^^^^^^ warning bundle/autoscaler-target
  maxReplicas: 3
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {name: wrapped}
spec:
  scaleTargetRef: {apiVersion: example.com/v1, kind: Rollout, name: web}
  maxReplicas: 3
