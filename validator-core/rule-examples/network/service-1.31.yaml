# options: --kubernetes-version 1.31
apiVersion: v1
kind: Service
metadata: {name: kubelet}
spec:
  type: LoadBalancer
  trafficDistribution: PreferSameNode #! error network/service-traffic
  ports:
    - port: 10250 #! error network/service-port
