{{- /*
The manager makes the webhook server and registers it, so Helm knows of neither. This Job removes them
in a safe order, or leaves them a certificate that does not expire. Its rights exist only while it runs,
and reach no workspace but to list them.
*/ -}}
{{- $server := "devworkspace-webhook-server" }}
{{- if has "webhook-config" .Values.controllers }}
{{- $name := print .Release.Name "-uninstall" }}
{{- $account := include "evenkeel.account" . }}
{{- $manager := print $account ":" .Release.Namespace }}
{{- $role := print $manager ":uninstall" | quote }}
{{- $hook := dict "helm.sh/hook" "pre-delete" "helm.sh/hook-delete-policy" "before-hook-creation,hook-succeeded" }}
apiVersion: v1
kind: ServiceAccount
metadata:
  name: {{ $name }}
  namespace: {{ quote .Release.Namespace }}
  annotations: {{ toJson $hook }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: {{ $role }}
  annotations: {{ toJson $hook }}
rules:
  - apiGroups: [workspace.devfile.io]
    resources: [devworkspaces]
    verbs: [list]
  - apiGroups: [admissionregistration.k8s.io]
    resources: [mutatingwebhookconfigurations, validatingwebhookconfigurations]
    resourceNames: [controller.devfile.io]
    verbs: [get, patch, delete]
  - apiGroups: [rbac.authorization.k8s.io]
    resources: [clusterroles, clusterrolebindings]
    resourceNames: {{ list $server $manager (print $manager ":view") (print $manager ":edit") | toJson }}
    verbs: [get, delete]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: {{ $role }}
  namespace: {{ quote .Release.Namespace }}
  annotations: {{ toJson $hook }}
rules:
  - apiGroups: [apps]
    resources: [deployments]
    verbs: [list]
  - apiGroups: ['', apps, policy]
    resources: [deployments, poddisruptionbudgets, serviceaccounts]
    resourceNames: {{ list .Release.Name $account $server | uniq | toJson }}
    verbs: [get, delete]
  - apiGroups: ['']
    resources: [services]
    resourceNames: [devworkspace-webhookserver]
    verbs: [get, delete]
  - apiGroups: ['']
    resources: [secrets]
    resourceNames: [{{ $server }}-tls]
    verbs: [get, patch, delete]
{{- range list "ClusterRole" "Role" }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: {{ . }}Binding
metadata:
  name: {{ $role }}
  {{- if eq . "Role" }}
  namespace: {{ quote $.Release.Namespace }}
  {{- end }}
  annotations: {{ toJson $hook }}
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: {{ . }}
  name: {{ $role }}
subjects:
  - kind: ServiceAccount
    name: {{ $name }}
    namespace: {{ quote $.Release.Namespace }}
{{- end }}
---
{{- $pod := omit (include "evenkeel.pod" . | fromJson) "topologySpreadConstraints" }}
{{- $container := omit (first $pod.containers) "ports" "env" "readinessProbe" "livenessProbe" }}
{{- $_ := set $container "args" (list "uninstall" "--yes" "--keep-workspaces"
  (print "--namespace=" .Release.Namespace) (print "--manager-account=" $account)) }}
{{- $_ := set $pod "containers" (list $container) }}
{{- $_ := set $pod "serviceAccountName" $name }}
{{- $_ := set $pod "restartPolicy" "Never" }}
apiVersion: batch/v1
kind: Job
metadata:
  name: {{ $name }}
  namespace: {{ quote .Release.Namespace }}
  annotations: {{ merge (dict "helm.sh/hook-weight" "1" "helm.sh/hook-output-log-policy" "hook-succeeded,hook-failed") $hook | toJson }}
spec:
  backoffLimit: 2
  template:
    spec: {{- toYaml $pod | nindent 6 }}
{{- else if .Release.IsUpgrade }}
{{- /* With the hook gone too, nothing would ever remove the server or renew its certificate. */}}
{{- $runsIt := lookup "apps/v1" "Deployment" .Release.Namespace .Release.Name
  | dig "spec" "template" "spec" "containers" list | toJson | regexMatch "\"--controllers=[^\"]*webhook-config" }}
{{- if and $runsIt (lookup "apps/v1" "Deployment" .Release.Namespace $server) }}
{{- fail "Without webhook-config, the webhook server's certificate would expire and block `kubectl exec`. Uninstall, then install without it" }}
{{- end }}
{{- end }}
