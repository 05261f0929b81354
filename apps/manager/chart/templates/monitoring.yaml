{{- $labels := include "evenkeel.labels" . | fromJson }}
{{- if .Values.serviceMonitor.enabled }}
apiVersion: v1
kind: Service
metadata:
  name: {{ .Release.Name }}-metrics
  namespace: {{ quote .Release.Namespace }}
  labels: {{ toJson $labels }}
spec:
  clusterIP: None
  selector: {{ toJson $labels }}
  ports:
    - { name: metrics, port: 8443, targetPort: metrics }
{{- $targets := list (dict "name" .Release.Name "secure" .Values.metrics.secure "labels" $labels) }}
{{- if has "webhook-config" .Values.controllers }}
  {{- $server := dict "app.kubernetes.io/name" "devworkspace-webhook-server" }}
  {{- $targets = append $targets (dict "name" (print .Release.Name "-webhook-server") "secure" true "labels" $server) }}
{{- end }}
{{- range $targets }}
---
apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata:
  name: {{ quote .name }}
  namespace: {{ quote $.Release.Namespace }}
  labels: {{ merge dict $.Values.serviceMonitor.labels $labels | toJson }}
spec:
  selector:
    matchLabels: {{ toJson .labels }}
  endpoints:
    - port: metrics
      # The alerts and the dashboard find this release by it.
      relabelings:
        - { action: replace, targetLabel: job, replacement: {{ print $.Release.Namespace "/" .name | quote }} }
      {{- if .secure }}
      scheme: https
      bearerTokenFile: /var/run/secrets/kubernetes.io/serviceaccount/token
      # No certificate names a pod's address.
      tlsConfig: { insecureSkipVerify: true }
      {{- end }}
{{- end }}
{{- end }}

{{- $job := print .Release.Namespace "/" .Release.Name }}
{{- if .Values.alerts.enabled }}
---
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata:
  name: {{ quote .Release.Name }}
  namespace: {{ quote .Release.Namespace }}
  labels: {{ merge dict .Values.alerts.labels $labels | toJson }}
spec: {{- .Files.Get "monitoring/alerts.yaml" | replace "placeholder-job" $job | trim | nindent 2 }}
{{- end }}

{{- if .Values.dashboard.enabled }}
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ .Release.Name }}-dashboard
  namespace: {{ quote .Release.Namespace }}
  labels: {{ merge dict .Values.dashboard.labels $labels | toJson }}
data:
  evenkeel.json: {{ .Files.Get "monitoring/dashboard.yaml" | replace "placeholder-job" $job | fromYaml | toJson | quote }}
{{- end }}
