apiVersion: acko.io/v1alpha1
kind: AerospikeClusterTemplate
metadata:
  name: small
spec:
  description: One small node with one copy and no volume, for development.
  image: aerospike:ce-8.1.1.1
  size: 1
  resources:
    requests: { cpu: 100m, memory: 512Mi }
    limits: { memory: 2Gi }
  scheduling:
    podAntiAffinityLevel: none
  aerospikeConfig:
    namespaceDefaults:
      replication-factor: 1
      data-size: 512M
---
apiVersion: acko.io/v1alpha1
kind: AerospikeCluster
metadata:
  name: scratch
spec:
  templateRef: { name: small }
  aerospikeConfig:
    namespaces:
      - name: scratch
        storage-engine: memory
