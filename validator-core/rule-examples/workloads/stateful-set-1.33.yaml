# options: --kubernetes-version 1.33
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: unchecked-template}
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      containers: [{name: App, image: nginx}] #! error pod/container-name runtime
      dnsPolicy: Cluster #! error schema/unknown-value runtime
