import { kinds } from '@/clients/kubernetes';
import type { ClusterSpec } from '@/model/api/cluster';
import { countOrPercent } from '@/model/plan/count-or-percent';
import { ALWAYS_ACCEPT, evictionLosesData, stopsPods } from '@/model/plan/data-loss';
import { judge, members } from '@/model/plan/gate';
import { drainWarnings, evictionsWithinCapacity } from '@/model/plan/outage';
import { budgetOf } from '@/model/plan/replication';
import { Roster } from '@/model/plan/roster';
import { applyChild, assertOwnable, pruneChildren } from '../apply';
import { buildDisruptionBudget } from '../children/build';
import type { Look } from '../look';
import type { Pass } from '../pass-state';

/** Safety rule 2, for evictions. `acting` is false while the plan's steps will not be taken. */
export async function keepDisruptionBudget(pass: Pass, look: Look, acting: boolean): Promise<void> {
  // Before that, pods with the cluster's labels could only be someone else's.
  if (look.members.length === 0) return;
  // An edit that is held or paused must not take the protection away.
  const applied: ClusterSpec | undefined = acting ? undefined : pass.status.appliedSpec;
  const { disablePDB, maxUnavailable = 1 } = applied ?? look.desired.spec;
  if (disablePDB) return pruneChildren(pass, (kind) => kind !== kinds.podDisruptionBudget.kind);

  const allowed = isClosed(pass, look, acting) ? 0 : allowedEvictions(pass, look, maxUnavailable);
  const budget = buildDisruptionBudget(look.desired, limitFor(look, allowed, acting));
  await assertOwnable(pass, [budget]);
  await applyChild(pass, budget);
}

/**
 * Kubernetes takes `maxUnavailable` off the replicas of the StatefulSets that own a pod right now.
 * That miscounts a rack whose pods are gone or orphaned, and a pod that is about to be removed.
 */
function limitFor({ desired, inventory, observed, plan }: Look, allowed: number, acting: boolean) {
  const steps = acting ? plan.steps : [];
  const racks = new Set([...inventory.replicas.keys(), ...desired.racks.map(({ id }) => id)]);
  const shrinks = observed.removalInHand || steps.some(({ action }) => action === 'RemovePod');
  if (racks.size === 1 && !shrinks) return { maxUnavailable: allowed };
  const joining = steps[0]?.action === 'AddPod' ? steps[0].pods.length : 0;
  return { minAvailable: observed.pods.length + joining - allowed };
}

function isClosed({ status }: Pass, { desired, observed, plan }: Look, acting: boolean): boolean {
  const disrupts = plan.steps.some(
    (step) => stopsPods(step) || step.action === 'SetReplicationFactor',
  );
  return (
    (acting && disrupts) ||
    status.podsInHand !== undefined ||
    // The next pod of that rack would not come back either.
    observed.pods.some((pod) => pod.abandoned) ||
    !judge(members(observed.pods, desired)).stable ||
    (observed.consent !== ALWAYS_ACCEPT && evictionLosesData(desired, observed))
  );
}

function allowedEvictions(
  pass: Pass,
  { desired, observed }: Look,
  wanted: number | string,
): number {
  if (Number.parseInt(String(wanted), 10) === 0) return 0;
  const expected = members(observed.pods, desired);
  const budget = budgetOf(expected.flatMap(({ contents }) => contents?.config ?? []));
  // Kubernetes counts the ignored pods as unavailable too.
  const ignored = observed.pods.length - expected.length;
  const most = Math.min(Math.max(1, countOrPercent(wanted, desired.size)), budget);
  if (observed.consent === ALWAYS_ACCEPT) return most + ignored;
  const scope = { roster: new Roster(desired, observed.pods), target: desired, observed };
  const fitting = evictionsWithinCapacity(most, scope);
  if (fitting === 0) pass.warnings.push(...drainWarnings(scope));
  return fitting && fitting + ignored;
}
