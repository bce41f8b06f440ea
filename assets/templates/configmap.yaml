# ConfigMap: Settings that pods read as environment variables or as files.
apiVersion: v1
kind: ConfigMap
metadata:
  name: web-settings
data:
  LOG_LEVEL: info
  WORKERS: "4" # Every value is a string, so numbers and booleans need quotes.
  # Mounted as a volume, each key becomes a file.
  app.ini: |
    [server]
    port = 8080
