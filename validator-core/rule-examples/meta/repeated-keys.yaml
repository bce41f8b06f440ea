# In an update, `kubectl apply` mixes up the items of a list that share their key.
apiVersion: v1
kind: Service
metadata: {name: unchanged}
spec:
  ports:
    - {name: tcp, port: 53}
    - {name: http, port: 80}
    - {name: udp, port: 53, protocol: UDP}
---
# The change goes to the first item, which has that name already.
apiVersion: v1
kind: Service
metadata: {name: renamed}
spec:
  ports:
    - {name: tcp, port: 53}
    - {name: tcp, port: 53, protocol: UDP} #! warning object/merged-list-item
---
# Where two new items differ, the earlier wins.
apiVersion: v1
kind: Service
metadata: {name: added}
spec:
  ports:
    - {name: tcp, port: 53}
    - {name: http, port: 80}
    - {name: NOT-A-NAME, port: 80} #! warning object/merged-list-item
    - {name: NOT-A-NAME, port: 81} #! error network/service-port
    - {name: web, port: 81} #! warning object/merged-list-item
---
apiVersion: v1
kind: Service
metadata: {name: removed}
spec:
  ports: #! error network/service-port
    - {name: udp, port: 53, protocol: UDP} #! warning object/merged-list-item
---
apiVersion: v1
kind: Service
metadata: {name: server-side}
spec:
  ports:
    - {name: udp, port: 53, protocol: UDP}
---
# The last removal of a field comes after every change, so no variable ends up with two sources.
apiVersion: v1
kind: PodTemplate
metadata: {name: shifted}
template:
  spec:
    containers:
      - name: web
        image: nginx:1.27
        env:
          - {name: MODE, valueFrom: {fieldRef: {fieldPath: metadata.name}}}
          - {name: MODE, value: fast} #! warning object/merged-list-item
          - {name: MODE, valueFrom: {fieldRef: {fieldPath: metadata.name}}} #! warning object/merged-list-item
--- # stored
apiVersion: v1
kind: Service
metadata: {name: unchanged}
spec:
  ports: [{name: tcp, port: 53}, {name: http, port: 80}, {name: udp, port: 53, protocol: UDP}]
---
apiVersion: v1
kind: Service
metadata: {name: renamed}
spec:
  ports: [{name: tcp, port: 53}, {name: udp, port: 53, protocol: UDP}]
---
apiVersion: v1
kind: Service
metadata: {name: added}
spec:
  ports: [{name: tcp, port: 53}]
---
apiVersion: v1
kind: Service
metadata: {name: removed}
spec:
  ports: [{name: tcp, port: 53}, {name: udp, port: 53, protocol: UDP}]
---
apiVersion: v1
kind: Service
metadata:
  name: server-side
  managedFields:
    - manager: kubectl
      operation: Apply
      fieldsV1:
        f:spec:
          f:ports:
            k:{"port":53,"protocol":"TCP"}: {f:name: {}, f:port: {}}
            k:{"port":53,"protocol":"UDP"}: {f:name: {}, f:port: {}, f:protocol: {}}
spec:
  ports: [{name: tcp, port: 53}, {name: udp, port: 53, protocol: UDP}]
---
apiVersion: v1
kind: PodTemplate
metadata: {name: shifted}
template:
  spec:
    containers:
      - name: web
        image: nginx:1.27
        env:
          - {name: MODE, valueFrom: {fieldRef: {fieldPath: metadata.name}}}
          - {name: MODE, value: fast}
