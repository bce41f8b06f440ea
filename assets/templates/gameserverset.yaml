# GameServerSet: A fixed number of Agones game servers from one template, without a Fleet's updates.
apiVersion: agones.dev/v1
kind: GameServerSet
metadata:
  name: arena-v1
spec:
  replicas: 2
  # The template cannot change once the set exists.
  template:
    spec:
      ports:
        - name: game
          containerPort: 7654
      template:
        spec:
          containers:
            - name: game
              image: us-docker.pkg.dev/agones-images/examples/simple-game-server:0.43
              resources:
                # Here a quantity must be a string, so quote a plain number.
                limits:
                  cpu: "1"
                  memory: 256Mi
