- id: specwright
  name: specwright
  description: Check Kubernetes manifests as a cluster would. Needs specwright on the PATH.
  entry: specwright check --skip-other-files
  language: system
  files: (?i)\.(ya?ml|json)$
  require_serial: true

- id: specwright-fix
  name: specwright fix
  description: Apply the safe fixes to Kubernetes manifests. Needs specwright on the PATH.
  entry: specwright fix --skip-other-files
  language: system
  files: (?i)\.(ya?ml|json)$
  require_serial: true
