{{/*
The API server strips from every object the fields that its CRD has lost. So an install or upgrade
looks at the live CRD first. A rollback runs no template, so there an admission policy stands guard.
*/}}

{{- define "evenkeel.lossAdvice" -}}
which would strip their values from your objects. Use `helm upgrade --set crds.install=false` with this version of the chart
{{- end -}}

{{/* Takes a path, the live schema and ours. Gives the paths that ours lacks, each after a space. */}}
{{- define "evenkeel.lostFields" -}}
{{- $path := index . 0 }}{{ $live := index . 1 }}{{ $ours := index . 2 }}
{{- $open := "x-kubernetes-preserve-unknown-fields" }}
{{- if not (deepEqual $live $ours) }}
  {{- if and (get $live $open) (not (get $ours $open)) }}{{ printf " %s.*" $path }}{{ end }}
  {{- $children := $live.properties | default dict }}
  {{- range $name, $child := $children }}
    {{- $own := get ($ours.properties | default dict) $name }}
    {{- if kindIs "map" $own }}{{ include "evenkeel.lostFields" (list (printf "%s.%s" $path $name) $child $own) }}
    {{- else if not (get $ours $open) }}{{ printf " %s.%s" $path $name }}
    {{- end }}
  {{- end }}
  {{- range $inner := list "items" "additionalProperties" }}
    {{- if and (kindIs "map" (get $live $inner)) (kindIs "map" (get $ours $inner)) }}
      {{- include "evenkeel.lostFields" (list $path (get $live $inner) (get $ours $inner)) }}
    {{- end }}
  {{- end }}
{{- end }}
{{- end -}}

{{- define "evenkeel.assertKeepsFields" -}}
{{- $crd := . }}
{{- range $live := lookup .apiVersion .kind "" .metadata.name | dig "spec" "versions" list }}
  {{- range $crd.spec.versions }}
    {{- if eq .name $live.name }}
      {{- with include "evenkeel.lostFields" (list "" $live.schema.openAPIV3Schema .schema.openAPIV3Schema) }}
        {{- fail (printf "The CRD %s would lose fields (%s), %s" $crd.metadata.name (trim . | abbrev 300) (include "evenkeel.lossAdvice" .)) }}
      {{- end }}
    {{- end }}
  {{- end }}
{{- end }}
{{- end -}}

{{/* The same rule in CEL, which has no recursion. Takes the levels to go, and expressions for the two schemas. */}}
{{- define "evenkeel.keepsFields" -}}
{{- $levels := index . 0 }}
{{- $old := print "old" $levels }}{{ $new := print "new" $levels }}{{ $field := print "field" $levels }}
{{- $element := "%[1]s.?additionalProperties.?items.or(%[1]s.?additionalProperties).or(%[1]s.?items).orValue(%[1]s)" }}
{{- $open := "'x-kubernetes-preserve-unknown-fields'" }}
{{- if eq (int $levels) 0 }}true{{ else -}}
[{{ printf $element (index . 1) }}].all({{ $old }},
[{{ printf $element (index . 2) }}].all({{ $new }},
{{ $old }} == {{ $new }} || ({{ $open }} in {{ $new }} || !({{ $open }} in {{ $old }})) &&
{{ $old }}.?properties.orValue({}).all({{ $field }}, !{{ $new }}.?properties[?{{ $field }}].hasValue() ? {{ $open }} in {{ $new }} :
{{ include "evenkeel.keepsFields" (list (sub $levels 1) (printf "%s.properties[%s]" $old $field) (printf "%s.properties[%s]" $new $field)) }})))
{{- end }}
{{- end -}}

{{/* It is kept like its CRD, so that it also guards against a revision or a chart that never had it. */}}
{{- define "evenkeel.keepFieldsPolicy" -}}
{{- $name := print "keep-fields." .crd -}}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: {{ $name }}
  annotations: {{ toJson .annotations }}
spec:
  matchConstraints:
    resourceRules:
      - apiGroups: [apiextensions.k8s.io]
        apiVersions: [v1]
        resources: [customresourcedefinitions]
        resourceNames: [{{ .crd }}]
        operations: [UPDATE]
  validations:
    - message: {{ print "The CRD would lose fields, " (include "evenkeel.lossAdvice" .) | toJson }}
      expression: |-
        oldObject.spec.versions.all(old, object.spec.versions.all(new, new.name != old.name ||
        {{- include "evenkeel.keepsFields" (list 14 "old.schema.openAPIV3Schema" "new.schema.openAPIV3Schema") | nindent 8 }}))
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: {{ $name }}
  annotations: {{ toJson .annotations }}
spec:
  policyName: {{ $name }}
  validationActions: [Deny]
{{- end -}}
