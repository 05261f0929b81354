title: evenkeel (placeholder-job)
tags: [evenkeel]
schemaVersion: 39
time: { from: now-6h, to: now }
refresh: 1m
templating:
  list:
    - { name: datasource, label: Data source, type: datasource, query: prometheus }
panels:
  - id: 1
    title: Workspace starts
    type: timeseries
    gridPos: { x: 0, 'y': 0, w: 8, h: 8 }
    datasource: &datasource { type: prometheus, uid: $datasource }
    fieldConfig: { defaults: { unit: short } }
    targets:
      - expr: sum by (source) (increase(devworkspace_started_total{job="placeholder-job"}[$__rate_interval]))
        legendFormat: '{{source}}'
  - id: 2
    title: Workspace failures
    type: timeseries
    gridPos: { x: 8, 'y': 0, w: 8, h: 8 }
    datasource: *datasource
    fieldConfig: { defaults: { unit: short } }
    targets:
      - expr: sum by (reason) (increase(devworkspace_fail_total{job="placeholder-job"}[$__rate_interval]))
        legendFormat: '{{reason}}'
  - id: 3
    title: Time to start, 90th percentile
    type: timeseries
    gridPos: { x: 16, 'y': 0, w: 8, h: 8 }
    datasource: *datasource
    fieldConfig: { defaults: { unit: s } }
    targets:
      - expr: histogram_quantile(0.9, sum by (source, le) (rate(devworkspace_startup_time_bucket{job="placeholder-job"}[$__rate_interval])))
        legendFormat: '{{source}}'
  - id: 4
    title: Reconciles
    type: timeseries
    gridPos: { x: 0, 'y': 8, w: 8, h: 8 }
    datasource: *datasource
    fieldConfig: { defaults: { unit: ops } }
    targets:
      - expr: sum by (controller) (rate(controller_runtime_reconcile_total{job="placeholder-job"}[$__rate_interval]))
        legendFormat: '{{controller}}'
  - id: 5
    title: Failed reconciles
    type: timeseries
    gridPos: { x: 8, 'y': 8, w: 8, h: 8 }
    datasource: *datasource
    fieldConfig: { defaults: { unit: ops } }
    targets:
      - expr: sum by (controller) (rate(controller_runtime_reconcile_errors_total{job="placeholder-job"}[$__rate_interval]))
        legendFormat: '{{controller}}'
  - id: 6
    title: Reconcile time, 99th percentile
    type: timeseries
    gridPos: { x: 16, 'y': 8, w: 8, h: 8 }
    datasource: *datasource
    fieldConfig: { defaults: { unit: s } }
    targets:
      - expr: histogram_quantile(0.99, sum by (controller, le) (rate(controller_runtime_reconcile_time_seconds_bucket{job="placeholder-job"}[$__rate_interval])))
        legendFormat: '{{controller}}'
  - id: 7
    title: Queue depth
    type: timeseries
    gridPos: { x: 0, 'y': 16, w: 8, h: 8 }
    datasource: *datasource
    fieldConfig: { defaults: { unit: short } }
    targets:
      - expr: sum by (controller) (workqueue_depth{job="placeholder-job"})
        legendFormat: '{{controller}}'
  - id: 8
    title: Requests to the API server
    type: timeseries
    gridPos: { x: 8, 'y': 16, w: 8, h: 8 }
    datasource: *datasource
    fieldConfig: { defaults: { unit: reqps } }
    targets:
      - expr: sum by (method, code) (rate(rest_client_requests_total{job="placeholder-job"}[$__rate_interval]))
        legendFormat: '{{method}} {{code}}'
  - id: 9
    title: Cached objects
    type: timeseries
    gridPos: { x: 16, 'y': 16, w: 8, h: 8 }
    datasource: *datasource
    fieldConfig: { defaults: { unit: short } }
    targets:
      - expr: max by (resource) (evenkeel_cache_objects{job="placeholder-job"})
        legendFormat: '{{resource}}'
  - id: 10
    title: Admission time, 99th percentile
    type: timeseries
    gridPos: { x: 0, 'y': 24, w: 8, h: 8 }
    datasource: *datasource
    fieldConfig: { defaults: { unit: s } }
    targets:
      - expr: histogram_quantile(0.99, sum by (webhook, le) (rate(controller_runtime_webhook_latency_seconds_bucket{job="placeholder-job-webhook-server"}[$__rate_interval])))
        legendFormat: '{{webhook}}'
  - id: 11
    title: Stuck nodes
    type: timeseries
    gridPos: { x: 8, 'y': 24, w: 8, h: 8 }
    datasource: *datasource
    fieldConfig: { defaults: { unit: short } }
    targets:
      - expr: sum by (reason) (evenkeel_inflight_findings{job="placeholder-job"})
        legendFormat: '{{reason}}'
  - id: 12
    title: Leader
    type: timeseries
    gridPos: { x: 16, 'y': 24, w: 8, h: 8 }
    datasource: *datasource
    fieldConfig: { defaults: { unit: short } }
    targets:
      - expr: max by (pod) (leader_election_master_status{job="placeholder-job"})
        legendFormat: '{{pod}}'
