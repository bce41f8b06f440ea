# Secret: Credentials that pods read as environment variables or as files.
apiVersion: v1
kind: Secret
metadata:
  name: database-login
type: Opaque # Other types, such as kubernetes.io/tls, demand certain keys.
stringData: # Plain text. Under `data`, values must be base64.
  username: app
  password: replace-me # Keep the real one out of version control.
