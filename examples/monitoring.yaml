# The ServiceMonitor and the PrometheusRule appear once the Prometheus Operator's CRDs are installed.
apiVersion: acko.io/v1alpha1
kind: AerospikeCluster
metadata:
  name: watched
spec:
  size: 2
  image: aerospike:ce-8.1.1.1
  monitoring:
    enabled: true
    metricLabels:
      team: payments
    resources:
      requests: { cpu: 50m, memory: 64Mi }
      limits: { memory: 128Mi }
    serviceMonitor:
      enabled: true
      interval: 15s
      labels: { release: prometheus }
    prometheusRule:
      enabled: true
      labels: { release: prometheus }
  aerospikeConfig:
    namespaces:
      - name: payments
        replication-factor: 2
        storage-engine: { type: memory, data-size: 512M }
