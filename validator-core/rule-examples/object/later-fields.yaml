# options: --kubernetes-version 1.32
apiVersion: discovery.k8s.io/v1
kind: EndpointSlice
metadata: {name: db}
addressType: IPv4
endpoints:
  - addresses: [10.1.2.3]
    hints:
      forZones: [{name: zone-a}]
      forNodes: [{name: node-1}] #! error schema/field-not-in-version
