import { ACCESS_CONDITION, type Problem } from '@/model/api/status';
import { checkSecretsFirst, syncAccess, type AccessPass } from '../access/access';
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
  if (!acting) {
    const condition = pass.status.conditions?.find(({ type }) => type === ACCESS_CONDITION);
    return condition && { condition, pending: false };
  }
  const outcome = await syncAccess(accessPass(pass, look));
  if (outcome?.changed) pass.event({ reason: 'ACLSync', message: outcome.condition.message });
  return outcome;
}

/** Holds a cluster that is about to get security until every user's Secret can be used. */
export async function holdForSecrets(
  pass: Pass,
  look: Look,
): Promise<{ problem: Problem; access: AccessOutcome } | undefined> {
  const access = await checkSecretsFirst(accessPass(pass, look));
  return access && { access, problem: { kind: 'InvalidSpec', message: access.condition.message } };
}

function accessPass({ cluster, context }: Pass, { desired, members }: Look): AccessPass {
  return {
    kube: context.kube,
    dial: (...args) => context.info.dial(...args),
    assertLeading: context.assertLeading,
    cluster,
    resolved: desired,
    pods: members.flatMap(({ object }) => object ?? []),
    answering: members.flatMap(({ object, server }) => (object && server ? object : [])),
  };
}
