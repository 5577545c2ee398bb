import type { PodInHand } from '@/model/api/status';
import { isSpare } from '@/model/copies/count';
import { isPassing } from '@/model/health/problems';
import { claimAnnotations, clusterAnnotations, names } from '@/model/names';
import { absentPods, ignoredPods, members } from '@/model/plan/gate';
import type { Step } from '@/model/plan/types';
import { now } from './clock';
import { memberNamed, type Sight } from './look';
import { podNameOf, type Inventory } from './observe/inventory';
import {
  isTrue,
  observeClaim,
  parseConfig,
  serverContainer,
  warmRestartToken,
} from './observe/pod-facts';
import { isCancelled, recordOutcome, remainingPods } from './operations';
import type { Pass } from './pass-state';
import { isServing, tell } from './steps/live-config';
import { readControlStatus, recordWarmRestart, unlessUnreachable } from './steps/pod-control';
import { instability, waitForPod, waitForStop, type Wait } from './steps/wait';
import type { Pod } from './store';
import { cascades } from './upkeep/claims';
import { clearReplaceRequest } from './upkeep/replace-request';

// A pod in hand goes through four states, each one read off the world so that any process can
// resume it: written down, `sent` to stop, stopped with `proof`, and settled, when its entry goes.

/** Brings `sent` and `proof` up to date. It runs before the servers are asked, as the gate needs. */
export async function trackPodsInHand(pass: Pass, inventory: Inventory): Promise<void> {
  for (const entry of pass.status.podsInHand ?? []) {
    const pod = inventory.pods.get(entry.pod);
    const same = pod?.metadata.uid === entry.uid ? pod : undefined;
    if (entry.action === 'RemovePod') {
      await trackRemoval(pass, inventory, entry, same);
    } else if (entry.proof === undefined) {
      if (entry.action === 'NewVolume') await trackNewVolume(pass, inventory, entry, same);
      else if (same && !same.metadata.deletionTimestamp) await trackWarmRestart(pass, entry, same);
      else entry.sent = true;
      if (entry.sent && !same) entry.proof = `The pod with UID ${entry.uid} is gone.`;
      recordRestart(pass, entry);
    }
  }
}

function recordRestart({ status }: Pass, { pod, proof, restartReason }: PodInHand): void {
  const record = status.pods?.[pod];
  if (!record || proof === undefined) return;
  Object.assign(record, {
    lastRestartReason: restartReason,
    lastRestartTime: now(),
    lastRestartProof: proof,
  });
}

async function trackWarmRestart(pass: Pass, entry: PodInHand, pod: Pod): Promise<void> {
  const { token, config: text = '' } = entry;
  if (token === undefined) return;
  entry.sent = warmRestartToken(pod) >= token || undefined;
  if (!serverContainer(pod)?.state?.running) return;
  // Without an answer there is no proof, and so the gate stays shut.
  const tokens = await unlessUnreachable(readControlStatus(pass, pod));
  const config = parseConfig(text);
  if (!tokens || !config) return;
  if (!(tokens.accepted >= token)) {
    entry.sent ??= false;
    return;
  }
  if (!entry.sent) await recordWarmRestart(pass, pod, token, config);
  entry.sent = true;
  if (tokens.started >= token) {
    entry.proof = `The pod kept UID ${entry.uid} and started a new server for token ${token}.`;
    entry.config = undefined;
  }
}

async function trackNewVolume(pass: Pass, inventory: Inventory, entry: PodInHand, pod?: Pod) {
  const kept = inventory.claims.some(
    ({ metadata }) => entry.claimUids?.includes(metadata.uid) && !metadata.deletionTimestamp,
  );
  entry.sent = !kept && (!pod || pod.metadata.deletionTimestamp !== undefined);
  if (!entry.sent) return;
  const { replacePod, forceReplacePod } = clusterAnnotations;
  const asked = pass.cluster.metadata.annotations ?? {};
  if (pod) {
    // Without its node's word that the server has stopped, two could run under one node id.
    const nodeGone = !pass.context.store.nodes.get({ name: pod.spec?.nodeName ?? '' });
    if (nodeGone || asked[forceReplacePod] === entry.pod) {
      await pass.deletePod(pod, { gracePeriodSeconds: 0 });
    }
  } else if (asked[replacePod] === entry.pod) {
    await clearReplaceRequest(pass);
  }
}

async function trackRemoval(pass: Pass, inventory: Inventory, entry: PodInHand, pod?: Pod) {
  entry.sent = !inventory.slots.some(({ name }) => name === entry.pod);
  if (!entry.sent) return;
  // A StatefulSet that is missing, or jammed by a new claim template, would leave it running.
  if (pod && !pod.metadata.deletionTimestamp) await pass.deletePod(pod);
  if (!inventory.pods.has(entry.pod)) entry.proof = 'The pod is gone.';
}

/** Lets go of the pods that are back in a stable cluster, and tells the operation how each fared. */
export async function settlePodsInHand(pass: Pass, sight: Sight): Promise<void> {
  const { status } = pass;
  const absent = absentPods(sight.members, sight.desired);
  const expected = members(sight.members, sight.desired).filter(
    ({ name }) => !absent.includes(name),
  );
  const stable = !instability(sight, expected);
  const kept = [];
  for (const entry of status.podsInHand ?? []) {
    failIfCrashed(pass, sight, entry);
    releaseIfCancelled(pass, entry);
    if (!stable || !entry.sent || (podWait(sight, entry) && !absent.includes(entry.pod))) {
      kept.push(entry);
    } else if (entry.action === 'RemovePod') {
      await clearDeparted(pass, sight, entry);
    } else if (entry.operation !== undefined && !memberNamed(sight, entry.pod)?.abandoned) {
      recordOutcome(status, entry.pod, absent.includes(entry.pod) ? 'failedPods' : 'completedPods');
    }
  }
  status.podsInHand = kept.length > 0 ? kept : undefined;

  // An ignored pod has no server to restart, and the operation must not wait for it.
  for (const { name } of ignoredPods(sight.members, sight.desired)) {
    const due = remainingPods(pass.cluster, status).includes(name);
    if (due && status.operationStatus?.kind === 'WarmRestart')
      recordOutcome(status, name, 'failedPods');
  }
}

function failIfCrashed({ status }: Pass, sight: Sight, entry: PodInHand): void {
  const member = memberNamed(sight, entry.pod);
  const operation = status.operationStatus;
  if (!entry.sent || !operation || entry.operation !== operation.id || member?.state !== 'down')
    return;
  if (member.problem?.kind !== 'Crash' && member.problem?.kind !== 'OutOfMemory') return;
  recordOutcome(status, entry.pod, 'failedPods');
  operation.message = member.problem.message;
  entry.operation = undefined;
}

/** A cancelled operation waits for its last pod to come back, but not for one that is stuck. */
function releaseIfCancelled({ status, cluster }: Pass, entry: PodInHand): void {
  const problem = status.pods?.[entry.pod]?.problem;
  const isStuck = problem !== undefined && !isPassing(problem);
  if (isStuck && isCancelled(cluster, status.operationStatus)) entry.operation = undefined;
}

/** What a pod in hand still owes, beyond the cluster being stable. */
function podWait(sight: Sight, { pod, proof, restartReason }: PodInHand): Wait {
  if (proof === undefined) return waitForStop(sight, pod);
  const member = memberNamed(sight, pod);
  // A sidecar that the change broke is a bad change too.
  const changed = restartReason === 'ImageChanged' || restartReason === 'PodSpecChanged';
  return member && changed && !isTrue(member.object, 'ContainersReady')
    ? waitForPod(sight, pod)
    : undefined;
}

/** A warm restart whose pod cannot be asked whether it arrived. Its token must not be used again. */
function isInDoubt({ token, sent }: PodInHand): boolean {
  return token !== undefined && sent === undefined;
}

/** Why the pods stopped earlier do not yet allow `next`, or the end of the work. */
export function unfinished({ status, cluster }: Pass, sight: Sight, next?: Step): Wait {
  const replacePod = cluster.metadata.annotations?.[clusterAnnotations.replacePod];
  const replacing = next?.pods.some((pod) => pod === replacePod);
  const waitFor = (entry: PodInHand): Wait => {
    const { pod, sent, proof } = entry;
    const again = next?.pods.includes(pod);
    if (isInDoubt(entry) && !(again && next?.action !== 'WarmRestart')) {
      return { kind: 'Silent', pod, message: `${pod} cannot be reached through exec` };
    }
    // A pod that is stopped again, or a lost one that is replaced, does not wait for a recovery.
    const excused = proof === undefined ? again && replacing : again || replacing;
    return sent && !excused ? podWait(sight, entry) : undefined;
  };
  return status.podsInHand?.map(waitFor).find(Boolean);
}

/** Drops the entries that were written down, never sent, and are not the next step any more. */
export function forgetAbandoned({ status }: Pass, next: Step | undefined): void {
  const kept = status.podsInHand?.filter(
    (entry) => entry.sent || isInDoubt(entry) || next?.pods.includes(entry.pod),
  );
  status.podsInHand = kept?.length ? kept : undefined;
}

async function clearDeparted(pass: Pass, sight: Sight, { pod, gated }: PodInHand): Promise<void> {
  const { name, namespace, ports } = sight.desired;
  const seed = `${names.podHost(pod, name, namespace)}:${ports.heartbeat}`;
  const commands = [`tip-clear:host-port-list=${seed}`, 'services-alumni-reset'];
  await Promise.all(sight.members.filter(isServing).map((member) => tell(pass, member, commands)));
  if (!isSpare(pod, pass.status.copies ?? {})) return;
  for (const claim of sight.inventory.claims.filter((each) => podNameOf(each) === pod)) {
    const { holds, state } = observeClaim(claim);
    // A pod that never joined has handed nothing over, so data from an earlier cluster stays.
    if (holds.length > 0 && !gated) continue;
    if (cascades(claim, sight.desired)) await pass.deleteClaim(claim);
    else if (gated && state !== 'dirty') {
      await pass.patchClaim(claim, { annotations: { [claimAnnotations.state]: 'dirty' } });
    }
  }
}
