# DaemonSet: Runs one pod on every node, such as an agent that collects logs.
apiVersion: apps/v1
kind: DaemonSet
metadata:
  name: log-agent
spec:
  selector:
    matchLabels:
      app.kubernetes.io/name: log-agent
  updateStrategy:
    rollingUpdate:
      maxUnavailable: 10% # To use maxSurge instead, set this to 0.
  template:
    metadata:
      labels:
        app.kubernetes.io/name: log-agent
    spec:
      # Run on the control plane's nodes too.
      tolerations:
        - key: node-role.kubernetes.io/control-plane
          operator: Exists
          effect: NoSchedule
      containers:
        - name: agent
          image: fluent/fluent-bit:4.0
          volumeMounts:
            - name: logs
              mountPath: /var/log
              readOnly: true
          resources:
            requests:
              cpu: 50m
              memory: 64Mi
            limits:
              memory: 128Mi
      volumes:
        - name: logs
          hostPath:
            path: /var/log
