import type { AerospikeCluster } from '../api/cluster';
import type { AerospikeClusterTemplate } from '../api/template';
import { labels as labelKeys } from '../names';
import { REQUESTS } from './requests';

/** Marks by which a tool claims the object. On a copy, that tool would prune or refuse it. */
const TOOL_KEY =
  /^([a-z.]*fluxcd\.io|argocd\.argoproj\.io|meta\.helm\.sh|kubectl\.kubernetes\.io)\//;

function lasting(entries: Record<string, string> = {}): Record<string, string> | undefined {
  const kept = Object.entries(entries).filter(
    ([key]) => !TOOL_KEY.test(key) && !REQUESTS.includes(key) && key !== labelKeys.managedBy,
  );
  return kept.length > 0 ? Object.fromEntries(kept) : undefined;
}

/**
 * What the user wrote, for export, cloning and roll-back: no status, no server metadata, and no
 * operation or consent, which were meant for one moment.
 */
export function cleanManifest<T extends AerospikeCluster | AerospikeClusterTemplate>(object: T): T {
  const { apiVersion, kind, metadata } = object;
  const [labels, annotations] = [lasting(metadata.labels), lasting(metadata.annotations)];
  const spec = Object.entries(object.spec).filter(([field]) => field !== 'operations');
  // Only optional fields were left out.
  return {
    apiVersion,
    kind,
    metadata: {
      name: metadata.name,
      ...(metadata.namespace && { namespace: metadata.namespace }),
      ...(labels && { labels }),
      ...(annotations && { annotations }),
    },
    spec: Object.fromEntries(spec),
  } as T;
}
