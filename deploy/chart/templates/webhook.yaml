{{- if .Values.webhook.enabled }}
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata:
  name: gantry
  labels: {{- include "gantry.labels" . | nindent 4 }}
webhooks:
  - name: validate.acko.io
    # Gantry sets the caBundle.
    clientConfig:
      service:
        name: gantry
        namespace: {{ .Release.Namespace | quote }}
    rules:
      - apiGroups: [acko.io]
        apiVersions: [v1alpha1]
        resources: [aerospikeclusters, aerospikeclustertemplates]
        operations: [CREATE, UPDATE]
    matchConditions:
      - name: spec-changes
        expression: oldObject == null || object.?spec != oldObject.?spec
    {{- with .Values.watchNamespaces }}
    namespaceSelector:
      matchExpressions:
        - key: kubernetes.io/metadata.name
          operator: In
          values: {{ toJson . }}
    {{- end }}
    admissionReviewVersions: [v1]
    sideEffects: None
    failurePolicy: Fail
    timeoutSeconds: 10
{{- end }}
