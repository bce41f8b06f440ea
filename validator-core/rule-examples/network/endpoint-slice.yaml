apiVersion: discovery.k8s.io/v1
kind: EndpointSlice
metadata: {name: db}
addressType: IPv4
endpoints: [{addresses: [10.1.2.3]}]
ports: [{port: 5432}]
---
apiVersion: discovery.k8s.io/v1
kind: EndpointSlice
metadata: {name: mixed}
addressType: IPv4
endpoints:
  - addresses: ["2001:db8::1"] #! error network/endpoint-address
---
apiVersion: discovery.k8s.io/v1
kind: EndpointSlice
metadata: {name: spelling}
addressType: IPv6
endpoints:
  - addresses: ["2001:DB8::1"] #! error network/endpoint-address
---
apiVersion: discovery.k8s.io/v1
kind: EndpointSlice
metadata: {name: unnamed}
addressType: IPv4
ports:
  - port: 80
  - port: 443 #! error network/endpoint-port
---
apiVersion: discovery.k8s.io/v1
kind: EndpointSlice
metadata: {name: hints}
addressType: IPv4
endpoints:
  - addresses: [10.1.2.3]
    hints:
      forZones: [{name: a}, {name: a}] #! error network/endpoint-slice
---
apiVersion: discovery.k8s.io/v1
kind: EndpointSlice
metadata: {name: by-name}
addressType: FQDN #! warning network/deprecated
endpoints:
  - addresses: [localhost] #! error network/endpoint-address
