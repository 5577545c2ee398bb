import { kinds } from '@/clients/kubernetes';
import { applyChild, assertOwnable, pruneChildren } from '../apply';
import { buildDisruptionBudget } from '../children/build';
import type { Look } from '../look';
import type { Pass } from '../pass-state';

export async function ensureDisruptionBudget(pass: Pass, look: Look): Promise<void> {
  // Before that, pods with the cluster's labels could only be someone else's.
  if (look.members.length === 0) return;
  if (!look.budget) return pruneChildren(pass, (kind) => kind !== kinds.podDisruptionBudget.kind);
  const budget = buildDisruptionBudget(look.desired, look.budget);
  await assertOwnable(pass, [budget]);
  await applyChild(pass, budget);
}
