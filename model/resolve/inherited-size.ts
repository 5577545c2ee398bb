import type { Manifest } from '../api/kubernetes';
import { valueAt } from '../json';
import { clusterAnnotations } from '../names';

// Kubernetes serves `/scale` only where `spec.size` is set, so Gantry copies an inherited size there.

/** The cluster as its user wrote it, without that copy. */
export function withoutInheritedSize<T extends Manifest>(cluster: T): T {
  const { [clusterAnnotations.inheritedSize]: copied, ...annotations } =
    cluster.metadata.annotations ?? {};
  if (copied === undefined) return cluster;
  const { size, ...spec } = cluster.spec as { size?: number };
  const inherits = valueAt(spec, ['templateRef']) ?? valueAt(spec, ['overrides', 'size']);
  const isCopy = String(size) === copied && inherits;
  return {
    ...cluster,
    metadata: {
      ...cluster.metadata,
      annotations: Object.keys(annotations).length > 0 ? annotations : undefined,
    },
    spec: isCopy ? spec : cluster.spec,
  };
}
