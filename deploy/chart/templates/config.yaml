apiVersion: v1
kind: ConfigMap
metadata:
  name: gantry-config
  namespace: {{ .Release.Namespace | quote }}
  labels: {{- include "gantry.labels" . | nindent 4 }}
data:
  {{- range $key, $value := .Values.config }}
  {{ $key }}: {{ quote $value }}
  {{- end }}
