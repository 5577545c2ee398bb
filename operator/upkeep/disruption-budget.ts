import { kinds } from '@/clients/kubernetes';
import { countOrPercent } from '@/model/plan/count-or-percent';
import { ALWAYS_ACCEPT, evictionLosesData, stopsPods } from '@/model/plan/data-loss';
import { judge, members } from '@/model/plan/gate';
import { budgetOf } from '@/model/plan/replication';
import { applyChild, assertOwnable, pruneChildren } from '../apply';
import { buildDisruptionBudget } from '../children/build';
import type { Look } from '../look';
import type { Pass } from '../pass-state';

/** Safety rule 2, for evictions. `acting` is false while the plan's steps will not be taken. */
export async function keepDisruptionBudget(pass: Pass, look: Look, acting: boolean): Promise<void> {
  if (look.desired.spec.disablePDB) {
    return pruneChildren(pass, (kind) => kind !== kinds.podDisruptionBudget.kind);
  }
  const budget = buildDisruptionBudget(look.desired, allowedEvictions(pass, look, acting));
  await assertOwnable(pass, [budget]);
  await applyChild(pass, budget);
}

function allowedEvictions(
  { status }: Pass,
  { desired, observed, plan }: Look,
  acting: boolean,
): number {
  const expected = members(observed.pods, desired);
  const closed =
    expected.length === 0 ||
    status.podsInHand !== undefined ||
    (acting &&
      plan.steps.some((step) => stopsPods(step) || step.action === 'SetReplicationFactor')) ||
    !judge(expected).stable ||
    (observed.consent !== ALWAYS_ACCEPT && evictionLosesData(desired, observed));
  if (closed) return 0;
  const wanted = desired.spec.maxUnavailable ?? 1;
  const count = countOrPercent(wanted, desired.size);
  const configs = expected.flatMap(({ contents }) => contents?.config ?? []);
  // Kubernetes counts the ignored pods as unavailable too.
  const ignored = observed.pods.length - expected.length;
  const allowed = Math.min(
    Number.parseInt(String(wanted)) > 0 ? Math.max(1, count) : 0,
    budgetOf(configs),
  );
  return allowed > 0 ? allowed + ignored : 0;
}
