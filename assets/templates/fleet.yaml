# Fleet: A pool of Agones game servers, kept ready for players.
apiVersion: agones.dev/v1
kind: Fleet
metadata:
  name: arena
spec:
  replicas: 2
  # Packed fills few nodes, so that the cluster can shrink. Distributed spreads the servers.
  scheduling: Packed
  strategy:
    type: RollingUpdate
    rollingUpdate:
      maxSurge: 25%
      maxUnavailable: 25%
  # The outer template is the GameServer.
  template:
    spec:
      ports:
        # Agones draws a free port on the node and forwards it here.
        - name: game
          portPolicy: Dynamic
          containerPort: 7654
          protocol: UDP
      health:
        initialDelaySeconds: 10
        periodSeconds: 5
      counters:
        rooms:
          capacity: 4
      # The inner template is the Pod. Agones adds its SDK sidecar to it.
      template:
        spec:
          containers:
            - name: game
              image: us-docker.pkg.dev/agones-images/examples/simple-game-server:0.43
              resources:
                requests:
                  cpu: 100m
                  memory: 128Mi
                limits:
                  cpu: 500m
                  memory: 256Mi
