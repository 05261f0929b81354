{{- /*
Helm never upgrades what is in crds/, so these are templates. Deleting one would delete every
workspace, so they are kept on uninstall, and when a later release no longer has them.
*/ -}}
{{- if .Values.crds.install }}
{{- $keep := dict "helm.sh/resource-policy" "keep" "argocd.argoproj.io/sync-options" "Prune=false,Delete=false" }}
{{- range (include "evenkeel.model" . | fromJson).crds }}
{{- $crd := $.Files.Get (printf "generated/crds/%s.json" .) | mustFromJson }}
{{- $_ := set $crd.metadata "annotations" (merge dict $keep ($crd.metadata.annotations | default dict)) }}
{{- include "evenkeel.assertKeepsFields" $crd }}
---
{{ toYaml $crd }}
{{ include "evenkeel.keepFieldsPolicy" (dict "crd" . "annotations" $keep) }}
{{- end }}
{{- end }}
