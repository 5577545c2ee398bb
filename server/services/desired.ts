import { resolveCluster } from '@/model/resolve/resolve';
import type { ResolvedCluster } from '@/model/resolve/types';
import { validateCluster } from '@/model/validate/cluster';
import type { Cluster, ClusterStore } from '@/operator/store';
import { chooseSnapshot } from '@/operator/templates/snapshot';

/** What a stored cluster asks for, unless its spec is invalid or its template is missing. */
export function desiredOf(store: ClusterStore, cluster: Cluster): ResolvedCluster | undefined {
  const { namespace } = cluster.metadata;
  const name = cluster.spec.templateRef?.name;
  const named = name === undefined ? undefined : store.templates.get({ namespace, name });
  const { snapshot, blocked } = chooseSnapshot(cluster, named);
  const template = snapshot?.spec;
  if (blocked || validateCluster(cluster, { template }).errors.length > 0) return undefined;
  return resolveCluster(cluster, template);
}
