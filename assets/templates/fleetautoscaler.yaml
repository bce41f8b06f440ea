# FleetAutoscaler: Keeps spare servers ready in an Agones Fleet, and more of them on Friday nights.
apiVersion: autoscaling.agones.dev/v1
kind: FleetAutoscaler
metadata:
  name: arena
spec:
  fleetName: arena
  policy:
    # The first entry that applies wins.
    type: Chain
    chain:
      - id: friday-night
        type: Schedule
        schedule:
          # Agones needs both ends.
          between:
            start: "2026-01-01T00:00:00Z"
            end: "2100-01-01T00:00:00Z"
          activePeriod:
            timezone: Europe/Paris
            startCron: "0 18 * * 5"
            duration: 8h
          policy:
            type: Buffer
            buffer:
              # A percentage needs minReplicas of 1 or more.
              bufferSize: 30%
              minReplicas: 10
              maxReplicas: 100
      - id: otherwise
        type: Buffer
        buffer:
          bufferSize: 2
          maxReplicas: 20
  sync:
    type: FixedInterval
    fixedInterval:
      seconds: 30
