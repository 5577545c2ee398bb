import { field } from '@/clients/aerospike/info-replies';
import { findParameter } from '@/model/config/parameters';
import { stopsPods } from '@/model/plan/data-loss';
import type { Look } from '../look';
import type { Pass } from '../pass-state';
import { isServing, tell } from '../steps/live-config';

/** Higher values than these made a refill no faster. */
const RAISED = { 'migrate-threads': 4, 'migrate-max-num-incoming': 16 };
const READ = 'get-config:context=service';

/**
 * `spec.fastRefill`. The raised values live only in the running servers, never in a config, so no
 * hash changes. `refillRaised` is stored first, so that any later process restores them.
 */
export async function keepFastRefill(pass: Pass, look: Look, acting: boolean): Promise<void> {
  const { status } = pass;
  const raise = acting && look.desired.spec.fastRefill === true && isMovingData(pass, look);
  if (!raise && !status.refillRaised) return;
  if (!status.refillRaised) {
    status.refillRaised = true;
    await pass.saveStatus();
  }
  const outcomes = await Promise.allSettled(
    look.members.filter(isServing).map(async (member) => {
      const next = look.desired.racks.find(({ id }) => id === member.rack)?.config.service;
      const current = (await tell(pass, member, [READ])).get(READ) ?? '';
      const commands = Object.entries(RAISED)
        .filter(([key]) => member.contents.config.service[key] === undefined)
        .map(([key, raised]) => {
          // The change that is rolling may be the one that sets it.
          const raises = raise && next?.[key] === undefined;
          return [key, String(raises ? raised : findParameter('service', key)?.default)] as const;
        })
        .filter(([key, value]) => field(current, key) !== value)
        .map(([key, value]) => `set-config:context=service;${key}=${value}`);
      const replies = commands.length > 0 ? await tell(pass, member, commands) : undefined;
      return commands.every((command) => replies?.get(command) === 'ok');
    }),
  );
  const reachedAll =
    outcomes.every((outcome) => outcome.status === 'fulfilled' && outcome.value) &&
    look.members.every(({ state, server }) => server ?? state !== 'running');
  if (!raise && reachedAll) status.refillRaised = undefined;
}

function isMovingData({ status }: Pass, { plan, members }: Look): boolean {
  const underWay =
    status.refillRaised && members.some(({ joined, server }) => !joined || !server?.stableKey);
  const steps = plan.steps.some((step) => stopsPods(step) || step.action === 'AddPod');
  return (
    status.completedGeneration !== undefined &&
    (steps || underWay || status.podsInHand !== undefined)
  );
}
