apiVersion: v1
kind: Service
metadata: {name: wrapped}
spec:
  ports:
    - port: 4294967376
      #     ^^^^^^^^^^ warning object/wrapped-integer
---
apiVersion: v1
kind: Service
metadata: {name: refused}
spec:
  ports:
    - {name: negative, port: 2147483648} #! error network/service-port
    - {name: text-or-number, port: 80, targetPort: 4294967376} #! error schema/wrong-type
---
apiVersion: v1
kind: Service
metadata: {name: created}
spec:
  ports: [{name: http, port: 4294967376}] #! error schema/wrong-type
--- # stored
apiVersion: v1
kind: Service
metadata: {name: wrapped}
spec:
  ports: [{port: 8080}]
---
apiVersion: v1
kind: Service
metadata: {name: refused}
spec:
  ports: [{port: 8080}]
