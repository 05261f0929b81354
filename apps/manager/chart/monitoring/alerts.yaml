groups:
  - name: evenkeel
    rules:
      - alert: EvenkeelHasNoLeader
        expr: absent(leader_election_master_status{job="placeholder-job"} == 1)
        for: 5m
        labels: { severity: critical }
        annotations:
          summary: No replica holds the Lease, so nothing is reconciled.
          description: See whether the pods run, and who holds the Lease in their namespace.
      - alert: EvenkeelShardsUnheld
        expr: sum(evenkeel_shards_held{job="placeholder-job"}) < max(evenkeel_shards{job="placeholder-job"})
        for: 5m
        labels: { severity: critical }
        annotations:
          summary: Some shards have no holder, so their namespaces are not served.
          description: Each replica's /readyz?verbose says what it waits for.
      - alert: EvenkeelLacksPermission
        expr: max by (controller, verb, resource) (evenkeel_missing_permissions{job="placeholder-job"}) > 0
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: '{{ $labels.controller }} may not {{ $labels.verb }} {{ $labels.resource }}.'
          description: Its RBAC was changed, or is older than its image. Upgrade the release.
      - alert: EvenkeelReconcilesFail
        expr: >-
          sum by (controller) (rate(controller_runtime_reconcile_errors_total{job="placeholder-job"}[10m]))
          / sum by (controller) (rate(controller_runtime_reconcile_total{job="placeholder-job"}[10m])) > 0.25
        for: 15m
        labels: { severity: warning }
        annotations:
          summary: Over a quarter of the reconciles of {{ $labels.controller }} fail.
          description: The log names each object and its error.
      - alert: EvenkeelFallsBehind
        expr: >-
          histogram_quantile(0.9, sum by (controller, le)
          (rate(workqueue_queue_duration_seconds_bucket{job="placeholder-job"}[10m]))) > 10
        for: 15m
        labels: { severity: warning }
        annotations:
          summary: Objects wait over 10 s for {{ $labels.controller }}.
          description: Raise its workers, or shard.
      - alert: EvenkeelFightsOverAnObject
        expr: sum by (controller, resource) (increase(evenkeel_write_fights_total{job="placeholder-job"}[10m])) > 0
        for: 15m
        labels: { severity: warning }
        annotations:
          summary: Something keeps undoing what {{ $labels.controller }} writes to {{ $labels.resource }}.
          description: The log names the object.
      - alert: EvenkeelWebhookServerDown
        # The second half is true only where webhook-config runs.
        expr: >-
          absent(up{job="placeholder-job-webhook-server"} == 1)
          and on () evenkeel_webhook_certificate_expiry_timestamp_seconds{job="placeholder-job"}
        for: 2m
        labels: { severity: critical }
        annotations:
          summary: No webhook server answers, so workspaces cannot be changed or entered.
          description: See the pods of the Deployment devworkspace-webhook-server.
      - alert: EvenkeelWebhookCertificateExpires
        expr: max(evenkeel_webhook_certificate_expiry_timestamp_seconds{job="placeholder-job"} > 0) - time() < 7 * 86400
        for: 1h
        labels: { severity: warning }
        annotations:
          summary: The webhook server's certificate expires within a week.
          description: The manager's log says why it was not renewed.
      - alert: EvenkeelBackupFailedOrOverdue
        expr: sum by (trouble) (evenkeel_workspace_backup_trouble{job="placeholder-job"}) > 0
        for: 15m
        labels: { severity: warning }
        annotations:
          summary: '{{ $value }} {{ $labels.trouble }} workspace backups.'
          description: The metric names each workspace, and its Events give the cause.
      - alert: EvenkeelNodeStuck
        expr: sum by (check, reason) (evenkeel_inflight_findings{job="placeholder-job"}) > 0
        for: 30m
        labels: { severity: warning }
        annotations:
          summary: 'A node is stuck: {{ $labels.reason }}.'
          description: evenkeel check nodes says which, and why.
