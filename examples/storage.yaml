# Records on a raw block device, and the work directory on a small file system. Both outlive the cluster.
apiVersion: acko.io/v1alpha1
kind: AerospikeCluster
metadata:
  name: ledger
spec:
  size: 3
  image: aerospike:ce-8.1.1.1
  storage:
    filesystemVolumePolicy: { wipeMethod: deleteFiles }
    blockVolumePolicy: { initMethod: headerCleanup, wipeMethod: dd }
    volumes:
      - name: work
        source:
          persistentVolume: { size: 1Gi }
        aerospike: { path: /opt/aerospike }
      - name: records
        source:
          persistentVolume: { size: 10Gi, volumeMode: Block }
        aerospike: { path: /dev/records }
  aerospikeConfig:
    namespaces:
      - name: ledger
        replication-factor: 2
        storage-engine: { device: /dev/records }
