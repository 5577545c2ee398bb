import { kinds } from '@/clients/kubernetes';
import { clusterAnnotations } from '@/model/names';
import { withoutInheritedSize } from '@/model/resolve/inherited-size';
import type { ResolvedCluster } from '@/model/resolve/types';
import type { Pass } from '../pass-state';

/** Copies an inherited size to `spec.size`, without which Kubernetes serves no `/scale`. */
export async function ensureScaleSubresource(pass: Pass, { size }: ResolvedCluster): Promise<void> {
  const { metadata, spec } = pass.cluster;
  const key = clusterAnnotations.inheritedSize;
  const copy = withoutInheritedSize(pass.cluster).spec.size === undefined ? String(size) : null;
  if (spec.size === size && (metadata.annotations?.[key] ?? null) === copy) return;
  const { kube, store } = pass.context;
  const { resourceVersion } = metadata;
  const patch = { metadata: { resourceVersion, annotations: { [key]: copy } }, spec: { size } };
  pass.cluster = store.clusters.remember(await kube.patch(kinds.cluster, metadata, patch));
}
