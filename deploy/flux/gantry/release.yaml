apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata:
  name: gantry
  namespace: flux-system
spec:
  interval: 10m
  timeout: 10m
  releaseName: gantry
  targetNamespace: gantry-system
  storageNamespace: gantry-system
  chart:
    spec:
      chart: ./deploy/chart
      reconcileStrategy: Revision
      sourceRef: { kind: GitRepository, name: flux-system }
  install:
    createNamespace: true
    remediation: { retries: 3 }
  upgrade:
    remediation: { retries: 3 }
  values:
    image:
      repository: ${GANTRY_IMAGE}
    resources:
      requests:
        cpu: ${GANTRY_CPU_REQUEST:=100m}
        memory: ${GANTRY_MEMORY_REQUEST:=256Mi}
      limits:
        cpu: ${GANTRY_CPU_LIMIT:=500m}
        memory: ${GANTRY_MEMORY_LIMIT:=512Mi}
