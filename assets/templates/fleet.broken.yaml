# Fleet that never runs: Agones admits it, then the cluster refuses every one of its pods.
apiVersion: agones.dev/v1
kind: Fleet
metadata:
  name: arena
spec:
  replicas: 2
  template:
    spec:
      ports:
        - name: game
          containerPort: 7654
      template:
        spec:
          # Agones does not look at DNS settings. With the policy `None`, the Pod needs a name server.
          dnsPolicy: None
          containers:
            - name: game
              image: us-docker.pkg.dev/agones-images/examples/simple-game-server:0.43
              volumeMounts:
                - name: empty
                  mountPath: /scratch
          volumes:
            # Agones adds a volume of its own called `empty`.
            - name: empty
              emptyDir: {}
