# GameServer: One dedicated game server, run by Agones.
apiVersion: agones.dev/v1
kind: GameServer
metadata:
  name: arena-1
spec:
  ports:
    # Agones draws a free port on the node and forwards it here.
    - name: game
      portPolicy: Dynamic
      containerPort: 7654
      protocol: UDP
  # The game must call the SDK's Health() this often.
  health:
    initialDelaySeconds: 10
    periodSeconds: 5
    failureThreshold: 3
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
              memory: 256Mi
