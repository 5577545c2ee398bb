import { isApiError } from '@/clients/kubernetes';
import { isRedundant } from '@/model/copies/count';
import { MAX_NODES, names } from '@/model/names';
import { ignoredPods, isSurplus, members } from '@/model/plan/gate';
import type { Step, StepAction } from '@/model/plan/types';
import { memberNamed, type Look } from '../look';
import { serverContainer } from '../observe/pod-facts';
import { Blocked, type Pass } from '../pass-state';
import { syncChildren } from '../upkeep/children';
import { setConfig, setReplicationFactor } from './live-config';
import { stopPods } from './stop-pods';
import { instability, waitForPod, waitForStop, type Wait } from './wait';

type Taker = (pass: Pass, look: Look, step: Step) => Promise<Wait>;

const takers: Record<StepAction, Taker> = {
  AddPod: addPods,
  ExpandVolume: expandVolumes,
  SetReplicationFactor: setReplicationFactor,
  SetConfig: setConfig,
  WarmRestart: stopPods,
  PodRestart: stopPods,
  NewVolume: stopPods,
  RemovePod: stopPods,
};

export async function takeStep(pass: Pass, look: Look, step: Step): Promise<Wait> {
  const { repeats } = pass.memory;
  const { generation, annotations } = pass.cluster.metadata;
  const wait =
    repeats.check(step, JSON.stringify([generation, annotations])) ??
    (await takers[step.action](pass, look, step));
  if (!wait) repeats.taken(step);
  return wait;
}

function additionWait(look: Look, step: Step): Wait {
  return newcomerWait(look) ?? roomWait(look, step) ?? wipeWait(look, step);
}

/** Their template must be in place already: one with other claims takes several reconciles to get. */
export function podsAboutToBeAdded(look: Look): string[] {
  const [step] = look.plan.steps;
  return step?.action === 'AddPod' && !additionWait(look, step) ? step.pods : [];
}

async function addPods(pass: Pass, look: Look, step: Step): Promise<Wait> {
  const wait = additionWait(look, step);
  if (wait) return wait;
  await syncChildren(pass, look, { add: step.pods });
  pass.stepTaken(step, step.pods);
  return undefined;
}

/** `OrderedReady`. It waits for the port and not for the cluster, which may need more nodes to form. */
function newcomerWait(look: Look): Wait {
  const { target } = look.plan;
  if (target.spec.podSpec?.podManagementPolicy === 'Parallel') return undefined;
  const ignored = ignoredPods(look.members, target);
  const starting = look.members.find(
    (member) =>
      !(member.joined || member.server || serverContainer(member.object)?.ready) &&
      !(ignored.includes(member) || isSurplus(member, target)),
  );
  return starting && waitForPod(look, starting.name);
}

/** A removed pod still counts towards the server's limit, and holds its name, until it is gone. */
function roomWait(look: Look, step: Step): Wait {
  const leaving = [...look.inventory.pods.keys()].filter((pod) => !memberNamed(look, pod));
  const full = look.members.length + leaving.length + step.pods.length > MAX_NODES;
  const pod = leaving.find((name) => full || step.pods.includes(name));
  return pod === undefined ? undefined : waitForStop(look, pod);
}

/** A stale volume is wiped as its pod starts, and is the last resort while a copy is missing. */
function wipeWait(look: Look, step: Step): Wait {
  const { observed, plan } = look;
  const needed = observed.claims
    .filter((claim) => step.pods.includes(claim.pod) && claim.state === 'dirty')
    .some(({ holds }) =>
      holds.some((name) => observed.copies[name] && !isRedundant(name, [], observed)),
    );
  return needed ? instability(look, members(look.members, plan.target)) : undefined;
}

async function expandVolumes(pass: Pass, look: Look, step: Step): Promise<Wait> {
  const [volume = ''] = step.volumes ?? [];
  for (const pod of step.pods) {
    const rack = look.plan.target.racks.find(({ id }) => id === memberNamed(look, pod)?.rack);
    const storage = rack?.storage.volumes.find(({ name }) => name === volume)?.source
      .persistentVolume?.size;
    const claim = look.inventory.claims.find(
      ({ metadata }) => metadata.name === names.claim(volume, pod),
    );
    if (!claim) continue;
    try {
      await pass.patchClaim(claim, { spec: { resources: { requests: { storage } } } });
    } catch (error) {
      if (!isApiError(error, 403, 422)) throw error;
      const message = `The claim ${claim.metadata.name} cannot grow: ${error.message}. Undo the size, or change the rack's revision to move to new volumes.`;
      throw new Blocked({ kind: 'Refused', pod, message });
    }
  }
  pass.stepTaken(step, step.pods);
  return undefined;
}
