# Clients inside Kubernetes dial the pods. Those in 10.20.0.0/16 start at the load balancer, ask for
# the alternate addresses, and then dial each pod's node port.
apiVersion: acko.io/v1alpha1
kind: AerospikeCluster
metadata:
  name: exposed
spec:
  size: 2
  image: aerospike:ce-8.1.1.1
  aerospikeNetworkPolicy:
    alternateAccessType: hostInternal
  seedsFinderServices:
    loadBalancer:
      externalTrafficPolicy: Local
      loadBalancerSourceRanges: [10.20.0.0/16]
  networkPolicyConfig:
    enabled: true
    allowedClients:
      - podSelector: {}
      - ipBlock: { cidr: 10.20.0.0/16 }
  bandwidthConfig:
    egress: 1Gbps
  aerospikeConfig:
    namespaces:
      - name: catalog
        replication-factor: 2
        storage-engine: { type: memory, data-size: 512M }
