# GameServerAllocation: Asks Agones for a game server with a free room.
# It is answered at once and never stored, so send it with `kubectl create -o yaml`.
apiVersion: allocation.agones.dev/v1
kind: GameServerAllocation
spec:
  # Tried in order: first a server in use that has room, then an idle one.
  selectors:
    - matchLabels:
        agones.dev/fleet: arena
      gameServerState: Allocated
      counters:
        rooms:
          minAvailable: 1
    - matchLabels:
        agones.dev/fleet: arena
      gameServerState: Ready
  # Applied to the server that is taken.
  counters:
    rooms:
      action: Increment
      amount: 1
  metadata:
    labels:
      mode: duel
