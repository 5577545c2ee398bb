import { dataMounts, type Setup } from './footprint';
import { claimsOf, type ObservedCluster, type ObservedPod } from './observed';
import { copiesOf } from './replication';

/** Nothing tells what an abandoned pod ran, so the rest of its rack speaks for it. */
export function lastSetup(pod: ObservedPod, { pods }: ObservedCluster): Setup | undefined {
  if (!pod.abandoned) return pod.contents;
  return pods.find(({ rack, contents }) => rack === pod.rack && contents)?.contents;
}

export function mayHold(pod: ObservedPod, namespace: string, observed: ObservedCluster): boolean {
  if (pod.server) return (pod.server.namespaces[namespace]?.objects ?? 0) > 0;
  if (claimsOf(observed, pod.name).some((claim) => claim.holds.includes(namespace))) return true;
  const setup = lastSetup(pod, observed);
  if (!pod.joined || !setup?.config.namespaces[namespace]) return false;
  if (pod.state !== 'down') return true;
  return dataMounts(namespace, setup).some(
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
  const configs = observed.pods.flatMap((pod) =>
    pod.joined ? ((lastSetup(pod, observed) ?? pod.template)?.config ?? []) : [],
  );
  const whenTheyLeft = away
    .flatMap((pod) => claimsOf(observed, pod.name))
    .flatMap(({ holds, copies }) => (holds.includes(namespace) ? (copies?.[namespace] ?? []) : []));
  const copies = Math.min(copiesOf(namespace, configs), ...whenTheyLeft);
  return copies - away.filter((pod) => pod.joined || mayHold(pod, namespace, observed)).length;
}
