# options: --kubernetes-version 1.36
apiVersion: v1
kind: Service
metadata: {name: 1st-web}
spec:
  type: LoadBalancer
  ports: [{port: 10250}]
  trafficDistribution: PreferClose #! warning network/deprecated
  externalIPs: [192.0.2.1] #! warning network/deprecated
  loadBalancerSourceRanges: [10.1.2.3/8] #! error network/ambiguous-address
