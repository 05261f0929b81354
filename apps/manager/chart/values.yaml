# Any of: workspace, webhook-config, inflight-check, installer, che. They decide the CRDs and the RBAC.
controllers: [workspace, webhook-config, inflight-check]

# No image is published. docs/production.md shows how to build and push one.
image:
  repository: localhost/evenkeel
  tag: '' # in quotes; default: the chart's appVersion
  digest: ''
  pullPolicy: ''

helperImages:
  webhookServer: '' # default: the manager's
  projectClone: '' # default: REPOSITORY-project-clone:TAG
  storageCleanup: '' # default: project clone's

# Names of Secrets in the release's namespace, for the manager and the webhook server.
imagePullSecrets: []

# The ServiceAccount. Default: the release's name. Eclipse Che needs devworkspace-controller-serviceaccount,
# which also gives the pods the DevWorkspace Operator's labels.
managerAccount: ''

replicas: 2
# Above 0, the replicas share the work instead of standing by.
shards: 0
# Default: the DevWorkspace Operator's Lease, if workspace or webhook-config runs.
leaderElectionId: ''
# Default: the whole cluster.
watchNamespaces: []

# Grants what a devfile asks for, such as Kubernetes components, when its author is unknown. Only if all users are trusted.
trustWorkspaceAuthors: false
# Publishes endpoints marked secure without TLS and authentication. Only on a private network.
publishSecureEndpoints: false

# The config file, without the keys that are values here: logLevel, workspace, inflightCheck and so on.
config: {}

crds:
  # They are upgraded with the chart, and never deleted by it.
  install: true

# Further cluster-wide rights, such as for the kinds in workspaces' Kubernetes components.
extraRules: []
extraEnv: []

resources: {} # default: requests of 100m and 128Mi, and a limit of 512Mi
podLabels: {}
podAnnotations: {}
nodeSelector: {}
tolerations: []
affinity: {}
priorityClassName: ''

metrics:
  # TLS, and a token that may get /metrics.
  secure: true

# These two need the Prometheus Operator's CRDs.
serviceMonitor:
  enabled: false
  labels: {}
alerts:
  enabled: false
  labels: {}

# A ConfigMap for Grafana's dashboard sidecar.
dashboard:
  enabled: false
  labels:
    grafana_dashboard: '1'
