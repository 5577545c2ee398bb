import { kinds } from '@/clients/kubernetes';
import { names, selectorLabels } from '@/model/names';
import type { ResolvedCluster } from '@/model/resolve/types';
import { child } from './child';

export function buildDisruptionBudget(
  cluster: Pick<ResolvedCluster, 'name' | 'namespace' | 'uid'>,
  limit: { maxUnavailable: number } | { minAvailable: number },
) {
  return child(
    kinds.podDisruptionBudget,
    cluster,
    { name: names.disruptionBudget(cluster.name) },
    { spec: { ...limit, selector: { matchLabels: selectorLabels(cluster.name) } } },
  );
}
