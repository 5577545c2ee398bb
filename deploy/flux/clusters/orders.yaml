apiVersion: acko.io/v1alpha1
kind: AerospikeCluster
metadata:
  name: orders
  namespace: default
spec:
  size: 3
  image: aerospike:ce-8.1.1.1
  storage:
    volumes:
      - name: data
        source:
          persistentVolume: { size: 4Gi }
        aerospike: { path: /opt/aerospike }
  aerospikeConfig:
    namespaces:
      - name: orders
        replication-factor: 2
        storage-engine:
          type: device
          file: /opt/aerospike/data/orders.dat
          filesize: 2G
