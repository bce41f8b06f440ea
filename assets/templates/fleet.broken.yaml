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
          # Agones does not look at DNS settings. The Pod needs a name server with this policy.
          dnsPolicy: None
          containers:
            - name: game
              image: us-docker.pkg.dev/agones-images/examples/simple-game-server:0.43
              volumeMounts:
                - name: empty
                  mountPath: /scratch
          volumes:
            # Agones adds a volume of the same name.
            - name: empty
              emptyDir: {}
