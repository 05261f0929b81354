{{- $model := include "evenkeel.model" . | fromJson }}
{{- $labels := include "evenkeel.labels" . }}
{{- $account := include "evenkeel.account" . }}
{{- $name := print $account ":" .Release.Namespace | quote }}

{{- $optional := $model.optionalRbac }}
{{- $parts := list $model.rbac (ternary $optional.shards $optional.election (gt (int .Values.shards) 0)) }}
{{- if .Values.metrics.secure }}{{ $parts = append $parts $optional.secureMetrics }}{{ end }}

{{- /* The rules by namespace, where "" is the whole cluster. */}}
{{- $scopes := dict "" list }}
{{- range $parts }}
  {{- range $scope, $rules := set .namespaces "" .cluster }}
    {{- $watched := $.Values.watchNamespaces | default (list "") }}
    {{- range ternary $watched (list $scope) (eq $scope "placeholder-watched") }}
      {{- $_ := set $scopes . (concat (dig . list $scopes) $rules) }}
    {{- end }}
  {{- end }}
{{- end }}
apiVersion: v1
kind: ServiceAccount
metadata:
  name: {{ quote $account }}
  namespace: {{ quote .Release.Namespace }}
  labels: {{ $labels }}
  {{- if .Values.managerAccount }}
  # It may be the DevWorkspace Operator's too, which needs it after an uninstall with --no-hooks.
  annotations: { helm.sh/resource-policy: keep }
  {{- end }}
{{- range $namespace, $rules := $scopes }}
{{- $extra := ternary $.Values.extraRules list (empty $namespace) }}
{{- if or $rules $extra }}
{{- $kind := ternary "ClusterRole" "Role" (empty $namespace) }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: {{ $kind }}
metadata:
  name: {{ $name }}
  {{- with $namespace }}
  namespace: {{ quote . }}
  {{- end }}
  labels: {{ $labels }}
rules:
  {{- with $rules }}{{ include "evenkeel.mergedRules" . | nindent 2 }}{{ end }}
  {{- with $extra }}{{ toYaml . | nindent 2 }}{{ end }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: {{ $kind }}Binding
metadata:
  name: {{ $name }}
  {{- with $namespace }}
  namespace: {{ quote . }}
  {{- end }}
  labels: {{ $labels }}
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: {{ $kind }}
  name: {{ $name }}
subjects:
  - kind: ServiceAccount
    name: {{ quote $account }}
    namespace: {{ quote $.Release.Namespace }}
{{- end }}
{{- end }}
{{- if has "workspace" .Values.controllers }}
{{- range $model.userRoles }}
---
{{ toYaml . }}
{{- end }}
{{- end }}
