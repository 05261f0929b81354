{{- define "evenkeel.account" -}}
{{- .Values.managerAccount | default .Release.Name -}}
{{- end -}}

{{/* What `evenkeel manifests` knows, as JSON, with this release's names in it. */}}
{{- define "evenkeel.model" -}}
{{- $common := .Files.Get "generated/common.json" | required "The chart is not built yet; run `npx pnpm build`" -}}
{{- $account := include "evenkeel.account" . -}}
{{- $common = .Files.Get (printf "generated/accounts/%s.json" $account) | default $common -}}
{{- $file := printf "generated/controllers/%s.json" (sortAlpha .Values.controllers | join "+") -}}
{{- $choice := .Files.Get $file | mustFromJson -}}
{{- with $choice.refusal }}{{ fail . }}{{ end -}}
{{- $lease := .Values.leaderElectionId | default $choice.lease -}}
{{- merge (set $choice "lease" $lease) (mustFromJson $common) | toJson
  | replace "placeholder-namespace" .Release.Namespace
  | replace "placeholder-name" .Release.Name
  | replace "placeholder-account" $account
  | replace "placeholder-lease" $lease -}}
{{- end -}}

{{- define "evenkeel.labels" -}}
{{- (include "evenkeel.model" . | fromJson).deployment.metadata.labels | toJson -}}
{{- end -}}

{{- define "evenkeel.tag" -}}
{{- .Values.image.tag | default .Chart.AppVersion -}}
{{- end -}}

{{- define "evenkeel.image" -}}
{{ .Values.image.repository }}:{{ include "evenkeel.tag" . }}{{ with .Values.image.digest }}@{{ . }}{{ end }}
{{- end -}}

{{/* The config file, with the helper images filled in. */}}
{{- define "evenkeel.config" -}}
{{- $helpers := .Values.helperImages -}}
{{- $config := deepCopy .Values.config -}}
{{- $deploys := and (has "installer" .Values.controllers) (not (has "workspace" .Values.controllers)) -}}
{{- if or $deploys (has "webhook-config" .Values.controllers) -}}
  {{- $server := dict "image" ($helpers.webhookServer | default (include "evenkeel.image" .)) -}}
  {{- with .Values.imagePullSecrets }}{{ $_ := set $server "imagePullSecrets" . }}{{ end -}}
  {{- $config = mergeOverwrite (dict "webhookConfig" $server) $config -}}
{{- end -}}
{{- if or $deploys (has "workspace" .Values.controllers) -}}
  {{- $clone := dig "workspace" "images" "projectClone" $helpers.projectClone $config
    | default (print .Values.image.repository "-project-clone:" (include "evenkeel.tag" .)) -}}
  {{- $images := dict "projectClone" $clone "cleanupJob" ($helpers.storageCleanup | default $clone) -}}
  {{- $config = mergeOverwrite (dict "workspace" (dict "images" $images)) $config -}}
{{- end -}}
{{- range $key := list "trustWorkspaceAuthors" "publishSecureEndpoints" -}}
  {{- if get $.Values $key }}{{ $_ := set $config $key true }}{{ end -}}
{{- end -}}
{{- if not .Values.metrics.secure }}{{ $_ := set $config "metricsSecure" false }}{{ end -}}
{{- toJson $config -}}
{{- end -}}

{{/* The generated pod, with the values that the manager and the uninstall hook share. */}}
{{- define "evenkeel.pod" -}}
{{- $pod := (include "evenkeel.model" . | fromJson).deployment.spec.template.spec -}}
{{- range $field := list "nodeSelector" "tolerations" "affinity" "priorityClassName" -}}
  {{- with get $.Values $field }}{{ $_ := set $pod $field . }}{{ end -}}
{{- end -}}
{{- $secrets := list -}}
{{- range .Values.imagePullSecrets }}{{ $secrets = append $secrets (dict "name" .) }}{{ end -}}
{{- with $secrets }}{{ $_ := set $pod "imagePullSecrets" . }}{{ end -}}
{{- $container := first $pod.containers -}}
{{- $_ := set $container "image" (include "evenkeel.image" .) -}}
{{- with .Values.image.pullPolicy }}{{ $_ := set $container "imagePullPolicy" . }}{{ end -}}
{{- with .Values.resources }}{{ $_ := set $container "resources" . }}{{ end -}}
{{- toJson $pod -}}
{{- end -}}

{{/* Three quarters of a memory limit, in MiB. Node's own limit is half. */}}
{{- define "evenkeel.heap" -}}
{{- $units := dict "" 1 "k" 1e3 "M" 1e6 "G" 1e9 "T" 1e12 "Ki" 1024 "Mi" 1048576 "Gi" 1073741824 "Ti" 1099511627776 -}}
{{- $unit := regexFind "[A-Za-z]+$" (toString .) -}}
{{- $size := get $units $unit | default nil | required (print "resources.limits.memory has the unknown unit " $unit) -}}
{{- divf (mulf (trimSuffix $unit (toString .)) $size 0.75) 1048576 | floor | int -}}
{{- end -}}

{{/* One rule for each resource, in the generator's order. */}}
{{- define "evenkeel.mergedRules" -}}
{{- $byId := dict -}}
{{- range . -}}
  {{- $id := concat .apiGroups .resources (.resourceNames | default list) | join " " -}}
  {{- $verbs := concat .verbs (dig $id "verbs" list $byId) | uniq | sortAlpha -}}
  {{- $_ := set $byId $id (set (deepCopy .) "verbs" $verbs) -}}
{{- end -}}
{{- $rules := list -}}
{{- range $byId }}{{ $rules = append $rules . }}{{ end -}}
{{- toYaml $rules -}}
{{- end -}}
