import { syncAccess } from '../access/access';
import type { Look } from '../look';
import type { Pass } from '../pass-state';
import type { Judgement } from '../status/conditions';

export interface AccessOutcome {
  condition: Judgement;
  /** The cluster is not Completed until this is over. */
  pending: boolean;
}

/** Syncs users and roles while `acting`. Otherwise the last condition stands. */
export async function keepAccess(
  pass: Pass,
  look: Look,
  acting: boolean,
): Promise<AccessOutcome | undefined> {
  const { cluster, context, status } = pass;
  if (!acting) {
    const condition = status.conditions?.find(({ type }) => type === 'ACLSynced');
    return condition && { condition, pending: false };
  }
  const outcome = await syncAccess({
    kube: context.kube,
    dial: (...args) => {
      context.assertLeading();
      return context.info.dial(...args);
    },
    cluster,
    resolved: look.desired,
    pods: look.members.flatMap(({ object }) => object ?? []),
    answering: look.members.flatMap(({ object, server }) => (object && server ? object : [])),
  });
  if (outcome?.changed) pass.event({ reason: 'ACLSync', message: outcome.condition.message });
  return outcome;
}
