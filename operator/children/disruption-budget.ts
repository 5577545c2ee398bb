import { kinds } from '@/clients/kubernetes';
import { names, selectorLabels } from '@/model/names';
import type { DisruptionBudget } from '@/model/plan/disruption-budget';
import type { ResolvedCluster } from '@/model/resolve/types';
import { child } from './child';

export function buildDisruptionBudget(
  cluster: Pick<ResolvedCluster, 'name' | 'namespace' | 'uid'>,
  limit: DisruptionBudget,
) {
  return child(
    kinds.podDisruptionBudget,
    cluster,
    { name: names.disruptionBudget(cluster.name) },
    { spec: { ...limit, selector: { matchLabels: selectorLabels(cluster.name) } } },
  );
}
