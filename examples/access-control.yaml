# Passwords are enforced only by an Enterprise server. Choose your own before you apply this.
apiVersion: v1
kind: Secret
metadata:
  name: secured-admin
stringData:
  password: change-me-admin
---
apiVersion: v1
kind: Secret
metadata:
  name: secured-shop
stringData:
  password: change-me-shop
---
apiVersion: acko.io/v1alpha1
kind: AerospikeCluster
metadata:
  name: secured
spec:
  size: 2
  image: aerospike:ee-8.1.1.1
  storage:
    volumes:
      # The server keeps its users in its work directory.
      - name: work
        source:
          persistentVolume: { size: 1Gi }
        aerospike: { path: /opt/aerospike }
  aerospikeAccessControl:
    roles:
      - name: order-taker
        privileges: [read-write.orders]
        whitelist: [10.0.0.0/8]
    users:
      - { name: admin, secretName: secured-admin, roles: [sys-admin, user-admin] }
      - { name: shop, secretName: secured-shop, roles: [order-taker] }
  aerospikeConfig:
    namespaces:
      - name: orders
        replication-factor: 2
        storage-engine: { type: memory, data-size: 512M }
