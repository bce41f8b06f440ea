apiVersion: v1
kind: ConfigMap
metadata: {name: frozen}
immutable: true
data:
  level: debug #! error config/immutable
---
apiVersion: v1
kind: ConfigMap
metadata: {name: thawed}
immutable: false #! error config/immutable
---
apiVersion: v1
kind: Secret
metadata: {name: re-encoded}
immutable: true
stringData: {token: a}
---
apiVersion: v1
kind: Secret
metadata: {name: retyped}
type: example.com/token #! error config/immutable
--- # stored
apiVersion: v1
kind: ConfigMap
metadata: {name: frozen}
immutable: true
data: {level: info}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: thawed}
immutable: true
---
apiVersion: v1
kind: Secret
metadata: {name: re-encoded}
immutable: true
data: {token: YQ==}
---
apiVersion: v1
kind: Secret
metadata: {name: retyped}
