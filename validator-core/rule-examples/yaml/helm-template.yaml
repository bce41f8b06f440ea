apiVersion: v1
kind: ConfigMap
metadata: {name: settings-43}
data:
  level: {{ .Values.level }}
       # ^^^^^^^^^^^^^^^^^^^ error yaml/helm-template
---
{{- if .Values.enabled }} #! error yaml/helm-template
apiVersion: v1
kind: ConfigMap
metadata: {name: settings-44}
{{- end }}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: settings-45}
data:
  summary: {{ $labels.instance }} is down
         # ^^^^^^^^^^^^^^^^^^^^^^ error yaml/placeholder
---
apiVersion: v1
kind: ConfigMap
metadata: {name: settings-46}
data:
  summary: "{{ $labels.instance }} is down"
  alerts: |
    {{ range .Alerts }}{{ end }}
