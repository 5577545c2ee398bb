apiVersion: acko.io/v1alpha1
kind: AerospikeClusterTemplate
metadata:
  name: production
spec:
  description: Six nodes with three copies, one to a Kubernetes node, with volumes and metrics.
  image: aerospike:ce-8.1.1.1
  size: 6
  resources:
    requests: { cpu: '1', memory: 4Gi }
    limits: { memory: 4Gi }
  scheduling:
    podAntiAffinityLevel: required
    podManagementPolicy: Parallel
  storage:
    resources: { requests: { storage: 100Gi } }
  monitoring:
    enabled: true
    resources:
      requests: { cpu: 50m, memory: 64Mi }
      limits: { memory: 128Mi }
  aerospikeConfig:
    service:
      work-directory: /opt/aerospike/data
    namespaceDefaults:
      replication-factor: 3
---
apiVersion: acko.io/v1alpha1
kind: AerospikeCluster
metadata:
  name: accounts
spec:
  templateRef: { name: production }
  overrides:
    storage:
      resources: { requests: { storage: 50Gi } }
  placement: { zoneSpread: required }
  podSpec: { readinessGateEnabled: true }
  storage:
    filesystemVolumePolicy: { wipeMethod: deleteFiles }
  networkPolicyConfig:
    enabled: true
    allowedClients:
      - podSelector: {}
  aerospikeConfig:
    namespaces:
      - name: accounts
        storage-engine: { file: /opt/aerospike/data/accounts.dat, filesize: 40G }
