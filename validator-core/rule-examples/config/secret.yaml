apiVersion: v1
kind: Secret
metadata: {name: registry}
type: kubernetes.io/dockerconfigjson
data: {.dockerconfigjson: bm90IGpzb24=}
stringData: {.dockerconfigjson: '{"auths": {}}'}
---
apiVersion: v1
kind: Secret
metadata: {name: wrong-key}
type: kubernetes.io/dockerconfigjson
stringData:
  config.json: '{"auths": {}}' #! error config/secret-content
---
apiVersion: v1
kind: Secret
metadata: {name: not-json}
type: kubernetes.io/dockercfg
data:
  .dockercfg: bm90IGpzb24= #! error config/secret-content
---
apiVersion: v1
kind: Secret
metadata: {name: login}
type: kubernetes.io/basic-auth
stringData:
  user: admin #! error config/secret-content
---
apiVersion: v1
kind: Secret
metadata: {name: ssh}
type: kubernetes.io/ssh-auth
stringData:
  ssh-privatekey: "" #! error config/secret-content
---
apiVersion: v1
kind: Secret
metadata: {name: token} #! error config/secret-content
type: kubernetes.io/service-account-token
---
apiVersion: v1
kind: Secret
metadata: {name: tls}
type: kubernetes.io/tls
stringData:
  tls.crt: |
    -----BEGIN CERTIFICATE-----
    AAAA
    -----END CERTIFICATE-----
  tls.key: /etc/ssl/web.key #! warning config/secret-not-pem
---
apiVersion: v1
kind: Secret
metadata: {name: run-together}
stringData: {token=opensesame, blank: }
#            ^^^^^^^^^^^^^^^^ error config/data
