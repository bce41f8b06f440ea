# options: --kubernetes-version 1.32
apiVersion: v1
kind: Endpoints
metadata: {name: db}
subsets:
  - addresses: [{ip: 10.1.2.3, hostname: db-0}]
    ports: [{port: 5432}]
  - ports: [{port: 5432}] #! error network/endpoint-address
  - addresses:
      - ip: db.example.com #! error network/endpoint-address
      - ip: 169.254.0.1 #! error network/endpoint-address
    ports:
      - port: 5432 #! error network/endpoint-port
      - {name: admin, port: 0} #! error network/endpoint-port
