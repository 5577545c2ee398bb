import type { ClusterSpec } from '../api/cluster';
import type { ResolvedCluster } from '../resolve/types';
import { ALWAYS_ACCEPT } from './consent';
import { countOrPercent } from './count-or-percent';
import { evictionLosesData, stopsPods } from './data-loss';
import { judge, members } from './gate';
import type { ObservedCluster } from './observed';
import { budgetOf } from './replication';
import type { Step } from './types';

export type DisruptionBudget = { maxUnavailable: number } | { minAvailable: number };

type Settings = Pick<ClusterSpec, 'disablePDB' | 'maxUnavailable'>;

/** Safety rule 2, for evictions. `steps` are those that Gantry is going to take. */
export function decideBudget(
  desired: ResolvedCluster,
  observed: ObservedCluster,
  steps: Step[],
  { disablePDB, maxUnavailable = 1 }: Settings,
): DisruptionBudget | undefined {
  if (disablePDB) return undefined;
  const allowed = isClosed(desired, observed, steps)
    ? 0
    : allowedEvictions(desired, observed, maxUnavailable);
  // Kubernetes takes `maxUnavailable` off the replicas of the StatefulSets that own a pod right
  // now. That miscounts a rack whose pods are gone or orphaned, and a pod about to be removed.
  const racks = new Set([
    ...observed.pods.map(({ rack }) => rack),
    ...desired.racks.map(({ id }) => id),
  ]);
  const shrinks =
    observed.removing.length > 0 || steps.some(({ action }) => action === 'RemovePod');
  if (racks.size === 1 && !shrinks) return { maxUnavailable: allowed };
  const joining = steps[0]?.action === 'AddPod' ? steps[0].pods.length : 0;
  return { minAvailable: observed.pods.length + joining - allowed };
}

function isClosed(desired: ResolvedCluster, observed: ObservedCluster, steps: Step[]): boolean {
  const { pods, claims, removing, consent } = observed;
  const losesVolume = claims.some(
    (claim) => claim.deleting && pods.some(({ name }) => name === claim.pod),
  );
  return (
    steps.some((step) => stopsPods(step) || step.action === 'SetReplicationFactor') ||
    removing.length > 0 ||
    // After an abandoned pod, the next of that rack would not come back either.
    pods.some((pod) => pod.inHand || pod.abandoned) ||
    !judge(members(pods, desired)).stable ||
    (consent !== ALWAYS_ACCEPT && (losesVolume || evictionLosesData(desired, observed)))
  );
}

function allowedEvictions(
  desired: ResolvedCluster,
  { pods }: ObservedCluster,
  wanted: number | string,
): number {
  if (Number.parseInt(String(wanted), 10) === 0) return 0;
  const expected = members(pods, desired);
  const budget = budgetOf(expected.flatMap(({ contents }) => contents?.config ?? []));
  // Kubernetes counts the ignored pods as unavailable too.
  const ignored = pods.length - expected.length;
  return Math.min(Math.max(1, countOrPercent(wanted, desired.size)), budget) + ignored;
}
