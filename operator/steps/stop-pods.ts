import { kinds } from '@/clients/kubernetes';
import { podInHandSchema, type PodInHand } from '@/model/api/status';
import { sameJson } from '@/model/json';
import { names, selectorString } from '@/model/names';
import { acceptedLosses } from '@/model/plan/data-loss';
import { decide } from '@/model/plan/decide';
import { judgeGate, membersFor } from '@/model/plan/gate';
import type { Step } from '@/model/plan/types';
import { now } from '../clock';
import { unfinished } from '../in-hand';
import { isOutdated, memberNamed, type Look } from '../look';
import { observeCopies } from '../observe/copies';
import { podNameOf, takeInventory, volumeOf } from '../observe/inventory';
import { describeCluster, observeMembers, type Member } from '../observe/observe';
import { warmRestartToken } from '../observe/pod-facts';
import type { Pass } from '../pass-state';
import { describeProgress, setPhase } from '../status/phase';
import { ensureTemplateFor, syncChildren } from '../upkeep/children';
import { replacementProblem } from '../upkeep/pod-admission';
import { setReadinessGate } from '../upkeep/readiness-gate';
import { valuesOf } from '../upkeep/pod-values';
import { recordWarmRestart, sendConfig } from './pod-control';
import { instability, LOOK_AGAIN, type Wait } from './wait';

/** Every step that stops a server: check the gate, write down the intent, and only then act. */
export async function stopPods(pass: Pass, first: Look, step: Step): Promise<Wait> {
  const early = gateWait(pass, first, step);
  if (early) return early;
  const [obstacle, look] = await Promise.all([
    replacementProblem(pass, first, step),
    lookAfresh(pass, first),
  ]);
  if (obstacle) return obstacle;
  if (!look || !sameJson(look.plan.steps[0], step)) return LOOK_AGAIN;
  const wait = gateWait(pass, look, step);
  if (wait) return wait;

  const members = step.pods.flatMap((pod) => memberNamed(look, pod) ?? []);
  const entries = members.map((member) => entryFor(pass, look, step, member));
  const others = (pass.status.podsInHand ?? []).filter(({ pod }) => !step.pods.includes(pod));
  pass.status.podsInHand = [...others, ...entries];
  // This write is seen before the pass reports, and may be its last.
  pass.status.problem = undefined;
  setPhase(pass.status, ...describeProgress(pass.status, step, undefined));
  await pass.saveStatus();
  const templateWait = await ensureTemplateFor(pass, look, step);
  if (templateWait) return templateWait;
  if (step.gated && isOutdated(look)) return LOOK_AGAIN;

  if (step.action === 'RemovePod') await syncChildren(pass, look, { remove: step.pods });
  else await Promise.all(members.map((member) => restart(pass, look, step, member)));
  pass.stepTaken(step, step.pods);
  return undefined;
}

function gateWait(pass: Pass, look: Look, step: Step): Wait {
  if (!step.gated) return undefined;
  const { plan, observed } = look;
  return (
    instability(
      look,
      membersFor(step, observed, plan.target),
      judgeGate(step, plan.target, observed),
    ) ??
    unfinished(pass, look, step) ??
    unknownValue(pass, look, step)
  );
}

/** A server that lacks a value for its config would stop and not start again. */
function unknownValue(pass: Pass, look: Look, step: Step): Wait {
  if (step.action !== 'WarmRestart') return undefined;
  for (const pod of step.pods) {
    const object = memberNamed(look, pod)?.object;
    const message = object && valuesOf(pass, look.desired, object).problem;
    if (message) return { kind: 'NoAddress', pod, message };
  }
  return undefined;
}

/**
 * The disruption budget is closed by now, but an eviction may have slipped in before, and the
 * cache may not show it. So the pods come from the API server, and every server is asked again.
 */
async function lookAfresh(pass: Pass, { desired }: Look): Promise<Look | undefined> {
  const { context, cluster, status } = pass;
  const { name, namespace } = cluster.metadata;
  const budget = await context.kube.get(kinds.podDisruptionBudget, {
    namespace,
    name: names.disruptionBudget(name),
  });
  const pods = await context.kube.list(kinds.pod, {
    namespace,
    labelSelector: selectorString(name),
  });
  const evicted = budget?.status?.disruptedPods ?? {};
  if (pods.some(({ metadata }) => metadata.name in evicted && !metadata.deletionTimestamp)) {
    return undefined;
  }
  for (const pod of pods) context.store.pods.remember(pod);
  const inventory = takeInventory(context.store, cluster, status, desired);
  const listed = new Set(pods.map(({ metadata }) => metadata.uid));
  if ([...inventory.pods.values()].some(({ metadata }) => !listed.has(metadata.uid)))
    return undefined;

  // The cache may have hidden that an earlier attempt did replace its pod, which must not stop again.
  const isReplaced = ({ pod, uid, sent }: PodInHand) =>
    !sent && uid !== (inventory.pods.get(pod)?.metadata.uid ?? '');
  if (status.podsInHand?.some((entry) => entry.action === 'PodRestart' && isReplaced(entry))) {
    return undefined;
  }

  const askedAt = performance.now();
  const members = await observeMembers(context, desired, inventory, status);
  const sight = { desired, inventory, members, askedAt };
  await observeCopies(pass, sight);
  const observed = describeCluster(cluster, status, inventory, members);
  const decision = decide(desired, observed);
  return decision.mode.is === 'active' ? { ...sight, observed, ...decision } : undefined;
}

function claimsToDelete({ inventory }: Look, step: Step, pod: string) {
  return inventory.claims.filter(
    (claim) => podNameOf(claim) === pod && step.volumes?.includes(volumeOf(claim)),
  );
}

/** Falling back on old files is no part of a change, so it is done on the config that wrote them. */
function configFor({ plan }: Look, step: Step, member: Member) {
  if (step.restores) return member.contents?.config;
  return plan.target.racks.find(({ id }) => id === member.rack)?.config;
}

function entryFor({ status }: Pass, look: Look, step: Step, member: Member): PodInHand {
  const { name: pod, object } = member;
  const earlier = status.podsInHand?.find((entry) => entry.pod === pod && entry.sent);
  const { operation } = look.observed;
  const counts =
    step.action !== 'RemovePod' && !step.restores && operation?.remaining.includes(pod);
  return {
    pod,
    uid: object?.metadata.uid ?? '',
    action: podInHandSchema.shape.action.parse(step.action),
    gated: step.gated || earlier?.gated === true,
    since: now(),
    restartReason: step.restartReason,
    accepted: acceptedLosses(step, look.plan.dataLoss, look.observed),
    operation: counts ? operation?.id : earlier?.operation,
    ...(step.action === 'WarmRestart' && {
      token: warmRestartToken(object) + 1,
      config: JSON.stringify(configFor(look, step, member)),
    }),
    ...(step.action === 'NewVolume' && {
      claimUids: claimsToDelete(look, step, pod).map(({ metadata }) => metadata.uid),
    }),
  };
}

async function restart(pass: Pass, look: Look, step: Step, member: Member): Promise<void> {
  const { object: pod, rack } = member;
  const config = configFor(look, step, member);
  if (step.action === 'WarmRestart' && pod && config) {
    const token = warmRestartToken(pod) + 1;
    await sendConfig(pass, look, { pod, rack, config, token });
    await recordWarmRestart(pass, pod, token, config);
    await setReadinessGate(pass, pod, false);
  } else {
    // Claims first: they stay until their pod is gone, and then the new pod cannot get them.
    for (const claim of claimsToDelete(look, step, member.name)) await pass.deleteClaim(claim);
    // Without the gate, the pod must still be the one that was seen to be down.
    const resourceVersion = step.gated ? undefined : pod?.metadata.resourceVersion;
    if (pod) await pass.deletePod(pod, { resourceVersion });
  }
  pass.context.metrics.restarted(step.action);
}
