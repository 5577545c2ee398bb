import { dataMounts } from './footprint';
import { claimsOf, type ObservedCluster, type ObservedPod } from './observed';
import { copiesOf } from './replication';

export function mayHold(pod: ObservedPod, namespace: string, observed: ObservedCluster): boolean {
  if (pod.server) return (pod.server.namespaces[namespace]?.objects ?? 0) > 0;
  if (claimsOf(observed, pod.name).some((claim) => claim.holds.includes(namespace))) return true;
  if (!pod.joined || !pod.contents?.config.namespaces[namespace]) return false;
  if (pod.state !== 'down') return true;
  return dataMounts(namespace, pod.contents).some(
    ({ source }) => source === 'emptyDir' || source === 'hostPath',
  );
}

/**
 * How many copies of every record are sure to be on other pods than these. A factor raised since
 * they left has made no copy of what only they have.
 */
export function copiesBeyond(
  away: ObservedPod[],
  namespace: string,
  observed: ObservedCluster,
): number {
  const configs = observed.pods.flatMap(({ joined, contents, template }) =>
    joined ? ((contents ?? template)?.config ?? []) : [],
  );
  const whenTheyLeft = away
    .flatMap((pod) => claimsOf(observed, pod.name))
    .flatMap(({ holds, copies }) => (holds.includes(namespace) ? (copies?.[namespace] ?? []) : []));
  const copies = Math.min(copiesOf(namespace, configs), ...whenTheyLeft);
  return copies - away.filter((pod) => pod.joined || mayHold(pod, namespace, observed)).length;
}
