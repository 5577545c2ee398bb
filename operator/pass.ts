import { kinds } from '@/clients/kubernetes';
import type { Problem } from '@/model/api/status';
import { isPassing } from '@/model/health/problems';
import { clusterAnnotations } from '@/model/names';
import { decide, type Decision } from '@/model/plan/decide';
import type { ResolvedCluster } from '@/model/resolve/types';
import { attempt } from './failures';
import { addFinalizer, finalize } from './finalize';
import { forgetAbandoned, settlePodsInHand, trackPodsInHand } from './in-hand';
import type { Intent } from './intent';
import type { Look } from './look';
import { observeCopies } from './observe/copies';
import { appliedSource } from './observe/earlier-specs';
import { takeInventory } from './observe/inventory';
import { describeCluster, observeMembers } from './observe/observe';
import { explainSlowStarts } from './observe/slow-starts';
import { beginOperation, endOperation } from './operations';
import { nextLook } from './pace';
import type { Pass } from './pass-state';
import type { Again } from './queue';
import { recordRevision } from './revisions';
import { setPhase } from './status/phase';
import { reportStatus, reportUnobserved } from './status/report';
import { podsAboutToBeAdded, takeStep } from './steps/take-step';
import { instability, type Wait } from './steps/wait';
import { localVolumeWarnings } from './templates/local-volumes';
import { asksForResync, replacesSnapshot } from './templates/snapshot';
import { holdForSecrets, keepAccess } from './upkeep/access';
import { syncChildren } from './upkeep/children';
import { keepClaims } from './upkeep/claims';
import { ensureDisruptionBudget } from './upkeep/disruption-budget';
import { ensureEvictionLimits } from './upkeep/eviction-limits';
import { keepFastRefill } from './upkeep/fast-refill';
import { ensureIndexBudgets } from './upkeep/index-budgets';
import { freePods } from './upkeep/orphaning';
import { keepPodValues } from './upkeep/pod-values';
import { ensurePodsInPlace } from './upkeep/pods-in-place';
import { keepReadinessGates } from './upkeep/readiness-gate';
import { trackReplaceRequest } from './upkeep/replace-request';
import { ensureServerStarts } from './upkeep/server-starts';
import { ensureReplicas } from './upkeep/replicas';
import { restoreChildren } from './upkeep/restore-children';
import { trackRolloutRestarts } from './upkeep/rollout-restart';
import { assertNamesFree } from './upkeep/taken-names';
import { prepareVolumes } from './upkeep/volume-preparation';

/** Observe, decide, take at most one step, report. It never sleeps: it says when to run again. */
export async function runPass(pass: Pass): Promise<Again> {
  const intent = await readIntent(pass);
  const { desired } = intent;
  if (pass.cluster.metadata.deletionTimestamp) return finalize(pass, intent).then(() => undefined);
  const failure = await attempt(pass, () => prepare(pass, intent));
  const refusal = intent.refusal ?? failure;
  if (!desired) return refusal && reportUnobserved(pass, refusal).then(() => undefined);

  const planned = await lookAt(pass, desired, refusal);
  const secrets = isFree(pass, refusal) ? await holdForSecrets(pass, planned) : undefined;
  const look = secrets ? { ...planned, ...decideFor(pass, planned, secrets.problem) } : planned;
  const acting = look.mode.is === 'active';
  const [step] = look.plan.steps;

  const wait = await attempt(pass, async () => {
    await assertNamesFree(pass, look);
    // Before all that Kubernetes can refuse, since a server waits for it.
    await ensureServerStarts(pass, look);
    await ensureDisruptionBudget(pass, look);
    await trackReplaceRequest(pass, look);
    await keepClaims(pass, look, acting);
    await prepareVolumes(pass, look);
    await keepPodValues(pass, look);
    await keepReadinessGates(pass, look);
    await keepFastRefill(pass, look, acting);
    await ensurePodsInPlace(pass, look, acting);
    await ensureIndexBudgets(pass, look, acting);
    await ensureEvictionLimits(pass, look, acting);
    if (!acting) await restoreChildren(pass, look);
    if (!acting) return whyNotActing(pass, look);
    await syncChildren(pass, look, { next: podsAboutToBeAdded(look) });
    return step && takeStep(pass, look, step);
  });

  let access = secrets?.access;
  const accessFailure = await attempt(pass, async () => {
    access ??= await keepAccess(pass, look, acting);
  });
  await reportStatus(pass, look, { wait: wait ?? accessFailure, access });
  return acting && step && !wait
    ? { afterMs: 0 }
    : nextLook(
        pass.status,
        look.members.some(({ cordoned }) => cordoned),
      );
}

/** The writes that need no observation. */
async function prepare(pass: Pass, { desired, refusal }: Intent): Promise<void> {
  await freePods(pass);
  await ensureReplicas(pass);
  if (desired) await addFinalizer(pass);
  if (desired && !refusal) await recordRevision(pass);
}

function isFree({ cluster }: Pass, refusal?: Problem): boolean {
  return !refusal && !cluster.spec.paused;
}

function decideFor(
  { cluster, status }: Pass,
  { desired, observed }: Pick<Look, 'desired' | 'observed'>,
  refusal?: Problem,
): Decision {
  const { appliedSpec } = status;
  return decide(desired, observed, { refusal, paused: cluster.spec.paused, appliedSpec });
}

async function readIntent(pass: Pass): Promise<Intent> {
  const { kube, store } = pass.context;
  const { metadata, spec } = pass.cluster;
  const ref = spec.templateRef && { namespace: metadata.namespace, name: spec.templateRef.name };
  // A resync often follows the template's edit more closely than the cache does.
  const template =
    ref &&
    (asksForResync(pass.cluster) ? await kube.get(kinds.template, ref) : store.templates.get(ref));
  const { intent, choice } = pass.memory.intents.read(pass.cluster, template);
  // The snapshot may be all that tells what the pods were made from.
  if (replacesSnapshot(pass.cluster, choice))
    pass.status.childrenSource ??= appliedSource(pass.status);
  pass.status.templateSnapshot = choice.snapshot;
  pass.status.openAccess = intent.openings;
  pass.warnings.push(...intent.warnings);
  if (intent.desired) {
    pass.warnings.push(...(await localVolumeWarnings(kube, intent.desired, choice.snapshot?.spec)));
  }
  if (choice.resyncDone && !metadata.deletionTimestamp) {
    // Not Completed any more, for anyone who waits for the annotation to go and then for that.
    if (
      choice.snapshot?.resourceVersion !== pass.cluster.status?.templateSnapshot?.resourceVersion
    ) {
      setPhase(pass.status, 'InProgress', 'Taking up the template.');
    }
    await pass.saveStatus();
    await pass.patchMetadata({ annotations: { [clusterAnnotations.resyncTemplate]: null } });
    const message = choice.unreviewed;
    if (message) pass.event({ reason: 'ResyncDropped', message, warning: true });
  }
  return intent;
}

async function lookAt(pass: Pass, desired: ResolvedCluster, refusal?: Problem): Promise<Look> {
  const { context, status } = pass;
  const free = isFree(pass, refusal);
  if (status.podsInHand)
    await trackPodsInHand(pass, takeInventory(context.store, pass.cluster, status, desired));
  const inventory = takeInventory(context.store, pass.cluster, status, desired);
  await trackRolloutRestarts(pass, inventory);
  const askedAt = performance.now();
  const members = await observeMembers(context, desired, inventory, status);
  const sight = { desired, inventory, members, askedAt };
  await observeCopies(pass, sight);
  await explainSlowStarts(pass, sight);
  await settlePodsInHand(pass, sight);
  advanceOperation(pass, desired, free ? members.map(({ name }) => name) : undefined);

  const observed = describeCluster(pass.cluster, status, inventory, members);
  const look = { ...sight, observed, ...decideFor(pass, { desired, observed }, refusal) };
  pass.warnings.push(...look.plan.warnings);
  forgetAbandoned(pass, free ? look.plan.steps[0] : undefined);
  return look;
}

/** Ends the running operation if it is over, and with `pods`, begins the next. */
function advanceOperation(pass: Pass, desired: ResolvedCluster, pods?: string[]): void {
  const end = () => {
    const ended = endOperation(pass.cluster, desired, pass.status);
    if (!ended) return;
    const { kind, id, phase, cancelled, message = 'Every pod is done.' } = ended;
    pass.announce({
      reason: `Operation${cancelled ? 'Cancelled' : phase}`,
      message: `${kind} ${id}: ${message}`,
      warning: phase === 'Error' && !cancelled,
    });
  };
  end();
  const begun = pods && beginOperation(desired, pass.status, pods);
  if (!begun) return;
  pass.announce({ reason: 'OperationStarted', message: `${begun.kind} ${begun.id}` });
  end();
}

function whyNotActing({ status }: Pass, look: Look): Wait {
  const { mode, members } = look;
  if (mode.is === 'invalid') return mode.problem;
  const unstable = instability(look, members);
  if (mode.is !== 'held') return unstable;
  // A restarting pod cannot report that it is empty. Show the wait for it rather than a consent
  // request that may be needless.
  const isBrief =
    status.podsInHand &&
    members.every(({ problem }) => !problem || isPassing(problem) || problem.kind === 'Silent');
  return (isBrief ? unstable : undefined) ?? mode.problem;
}
