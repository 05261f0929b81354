{{- $model := include "evenkeel.model" . | fromJson }}

{{- $args := list "run"
  (print "--controllers=" (join "," $model.names))
  (print "--namespace=" .Release.Namespace)
  (print "--manager-account=" (include "evenkeel.account" .))
  "--leader-elect"
  (print "--leader-election-id=" $model.lease) }}
{{- with int .Values.shards }}{{ $args = append $args (print "--shards=" .) }}{{ end }}
{{- with .Values.watchNamespaces }}{{ $args = append $args (print "--watch-namespaces=" (join "," .)) }}{{ end }}

{{- $env := list (dict "name" "EVENKEEL_CONFIG" "value" (include "evenkeel.config" . | replace "$" "$$")) }}
{{- if has "installer" .Values.controllers }}
  {{- $env = append $env (dict "name" "RELATED_IMAGE_devworkspace_controller" "value" (include "evenkeel.image" .)) }}
{{- end }}

{{- $pod := include "evenkeel.pod" . | fromJson }}
{{- $hasOwn := false }}
{{- range .Values.extraEnv }}{{ if eq .name "NODE_OPTIONS" }}{{ $hasOwn = true }}{{ end }}{{ end }}
{{- with and (not $hasOwn) (dig "resources" "limits" "memory" "" (first $pod.containers)) }}
  {{- $env = append $env (dict "name" "NODE_OPTIONS" "value" (print "--max-old-space-size=" (include "evenkeel.heap" .))) }}
{{- end }}
{{- $_ := set (first $pod.containers) "args" $args }}
{{- $_ := set (first $pod.containers) "env" (concat $env .Values.extraEnv) }}

{{- $template := $model.deployment.spec.template }}
{{- $_ := set $template "spec" $pod }}
{{- $_ := merge $template.metadata.labels .Values.podLabels }}
{{- with .Values.podAnnotations }}{{ $_ := set $template.metadata "annotations" . }}{{ end }}
{{- $_ := set $model.deployment.spec "replicas" (int .Values.replicas) }}
{{ toYaml $model.deployment }}
---
{{ toYaml $model.budget }}
