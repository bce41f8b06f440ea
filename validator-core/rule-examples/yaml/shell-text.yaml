kubectl apply -f - <<EOF #! error yaml/shell-text
apiVersion: v1
kind: ConfigMap
metadata: {name: settings-49}
EOF
---
$ kubectl get configmap -o yaml #! error yaml/shell-text
apiVersion: v1
kind: ConfigMap
metadata: {name: settings-50}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: settings-51}
data:
  run.sh: |
    cat <<EOF
    hello
    EOF
