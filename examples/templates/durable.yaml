apiVersion: acko.io/v1alpha1
kind: AerospikeClusterTemplate
metadata:
  name: durable
spec:
  description: Three nodes with two copies, each with a volume at /opt/aerospike/data.
  image: aerospike:ce-8.1.1.1
  size: 3
  resources:
    requests: { cpu: 250m, memory: 1Gi }
    limits: { memory: 2Gi }
  scheduling:
    podAntiAffinityLevel: preferred
  storage:
    resources: { requests: { storage: 10Gi } }
  aerospikeConfig:
    service:
      work-directory: /opt/aerospike/data
    namespaceDefaults:
      replication-factor: 2
---
apiVersion: acko.io/v1alpha1
kind: AerospikeCluster
metadata:
  name: invoices
spec:
  templateRef: { name: durable }
  aerospikeConfig:
    namespaces:
      - name: invoices
        storage-engine: { file: /opt/aerospike/data/invoices.dat, filesize: 8G }
