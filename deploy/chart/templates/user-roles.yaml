apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: gantry-viewer
  labels:
    {{- include "gantry.labels" . | nindent 4 }}
    {{- if .Values.rbac.aggregate }}
    rbac.authorization.k8s.io/aggregate-to-view: 'true'
    {{- end }}
rules:
  - apiGroups: [acko.io]
    resources: [aerospikeclusters, aerospikeclustertemplates]
    verbs: [get, list, watch]
  - apiGroups: ['']
    resources: [pods, pods/log, events]
    verbs: [get, list]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: gantry-editor
  labels:
    {{- include "gantry.labels" . | nindent 4 }}
    {{- if .Values.rbac.aggregate }}
    rbac.authorization.k8s.io/aggregate-to-edit: 'true'
    {{- end }}
rules:
  - apiGroups: [acko.io]
    resources: [aerospikeclusters, aerospikeclustertemplates]
    verbs: [get, list, watch, create, update, patch, delete]
  - apiGroups: [acko.io]
    resources: [aerospikeclusters/scale]
    verbs: [get, update, patch]
  - apiGroups: ['']
    resources: [pods, pods/log, events]
    verbs: [get, list]
