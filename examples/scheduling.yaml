# One pod per Kubernetes node, spread evenly over the zones, as an unprivileged user.
apiVersion: acko.io/v1alpha1
kind: AerospikeCluster
metadata:
  name: spread
spec:
  size: 3
  image: aerospike:ce-8.1.1.1
  affinityPolicy: AntiAffinity
  placement:
    zoneSpread: required
  podSpec:
    nodeSelector:
      kubernetes.io/os: linux
    tolerations:
      - { key: dedicated, operator: Equal, value: databases, effect: NoSchedule }
    securityContext:
      runAsNonRoot: true
      runAsUser: 1000
      fsGroup: 1000
      seccompProfile: { type: RuntimeDefault }
    aerospikeContainer:
      resources:
        requests: { cpu: 250m, memory: 1Gi }
        limits: { memory: 2Gi }
      securityContext:
        allowPrivilegeEscalation: false
        readOnlyRootFilesystem: true
        capabilities: { drop: [ALL] }
  aerospikeConfig:
    namespaces:
      - name: sessions
        replication-factor: 2
        storage-engine: { type: memory, data-size: 512M }
