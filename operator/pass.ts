import { isApiError, kinds } from '@/clients/kubernetes';
import type { DataLoss, Problem } from '@/model/api/status';
import { clusterAnnotations } from '@/model/names';
import { plan } from '@/model/plan/plan';
import type { ResolvedCluster } from '@/model/resolve/types';
import { addFinalizer, finalize } from './finalize';
import { forgetAbandoned, settlePodsInHand, trackPodsInHand } from './in-hand';
import type { Intent } from './intent';
import type { Look } from './look';
import { takeInventory } from './observe/inventory';
import { describeCluster, observeMembers } from './observe/observe';
import { beginOperation, endOperation } from './operations';
import { nextLook } from './pace';
import { Blocked, type Pass } from './pass-state';
import type { Again } from './queue';
import { recordRevision } from './revisions';
import { reportRefusal, reportStatus } from './status/report';
import { ControlError } from './steps/pod-control';
import { takeStep } from './steps/take-step';
import { instability, type Wait } from './steps/wait';
import { localVolumeWarnings } from './templates/local-volumes';
import { asksForResync } from './templates/snapshot';
import { holdForSecrets, keepAccess } from './upkeep/access';
import { Replacing, syncChildren } from './upkeep/children';
import { keepClaims } from './upkeep/claims';
import { keepDisruptionBudget } from './upkeep/disruption-budget';
import { keepFastRefill } from './upkeep/fast-refill';
import { freePods } from './upkeep/orphaning';
import { keepPodValues } from './upkeep/pod-values';
import { keepReadinessGates } from './upkeep/readiness-gate';
import { refuseUnknownReplace } from './upkeep/replace-request';
import { ensureReplicas } from './upkeep/replicas';
import { restoreChildren } from './upkeep/restore-children';
import { trackRolloutRestarts } from './upkeep/rollout-restart';
import { assertNamesFree } from './upkeep/taken-names';
import { prepareVolumes } from './upkeep/volume-preparation';

/** Observe, decide, take at most one step, report. It never sleeps: it says when to run again. */
export async function runPass(pass: Pass): Promise<Again> {
  const intent = await readIntent(pass);
  const { desired, refusal } = intent;
  await freePods(pass);
  if (pass.cluster.metadata.deletionTimestamp) return finalize(pass, intent).then(() => undefined);
  await ensureReplicas(pass);
  if (!desired) return refusal && reportRefusal(pass, refusal).then(() => undefined);
  await addFinalizer(pass);
  if (!refusal) await recordRevision(pass);

  const free = !refusal && !pass.cluster.spec.paused;
  const look = await lookAt(pass, desired, free);
  const secrets = free ? await holdForSecrets(pass, look) : undefined;
  const held = free ? (secrets?.problem ?? holdFor(pass, look)) : undefined;
  const acting = free && !held;
  const [step] = look.plan.steps;

  const wait = await unlessBlocked(async () => {
    await assertNamesFree(pass, look);
    await keepDisruptionBudget(pass, look, acting);
    await refuseUnknownReplace(pass, look);
    await keepClaims(pass, look, acting);
    await prepareVolumes(pass, look);
    await keepPodValues(pass, look);
    await keepReadinessGates(pass, look);
    await keepFastRefill(pass, look, acting);
    if (!acting) await restoreChildren(pass, look);
    if (!acting) return refusal ?? held ?? instability(look, look.members);
    await syncChildren(pass, look);
    return step && takeStep(pass, look, step);
  });

  const access = secrets?.access ?? (await keepAccess(pass, look, acting));
  await reportStatus(pass, look, { wait, access });
  return acting && step && !wait ? { afterMs: 0 } : nextLook(pass.status);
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
  pass.status.templateSnapshot = choice.snapshot;
  pass.warnings.push(...intent.warnings);
  if (intent.desired) {
    pass.warnings.push(...(await localVolumeWarnings(kube, intent.desired, choice.snapshot?.spec)));
  }
  if (choice.resyncDone && !metadata.deletionTimestamp) {
    // Not Completed any more, for anyone who waits for the annotation to go and then for that.
    if (
      choice.snapshot?.resourceVersion !== pass.cluster.status?.templateSnapshot?.resourceVersion
    ) {
      pass.status.phase = 'InProgress';
    }
    await pass.saveStatus();
    await pass.patchMetadata({ annotations: { [clusterAnnotations.resyncTemplate]: null } });
  }
  return intent;
}

async function lookAt(pass: Pass, desired: ResolvedCluster, free: boolean): Promise<Look> {
  const { context, status } = pass;
  if (status.podsInHand)
    await trackPodsInHand(pass, takeInventory(context.store, pass.cluster, status, desired));
  const inventory = takeInventory(context.store, pass.cluster, status, desired);
  await trackRolloutRestarts(pass, inventory);
  const askedAt = performance.now();
  const members = await observeMembers(context, desired, inventory, status);
  const sight = { desired, inventory, members, askedAt };
  await settlePodsInHand(pass, sight);
  advanceOperation(pass, desired, free ? members.map(({ name }) => name) : undefined);

  const observed = describeCluster(pass.cluster, status, inventory, members);
  const look = { ...sight, observed, plan: plan(desired, observed) };
  pass.warnings.push(...look.plan.warnings);
  forgetAbandoned(pass, free ? look.plan.steps[0] : undefined);
  return look;
}

/** Ends the running operation if it is over, and with `pods`, begins the next. */
function advanceOperation(pass: Pass, desired: ResolvedCluster, pods?: string[]): void {
  const end = () => {
    const ended = endOperation(pass.cluster, desired, pass.status);
    if (!ended) return;
    const { kind, id, phase, message = 'Every pod is done.' } = ended;
    pass.announce({
      reason: `Operation${phase}`,
      message: `${kind} ${id}: ${message}`,
      warning: phase === 'Error',
    });
  };
  end();
  const begun = pods && beginOperation(desired, pass.status, pods);
  if (!begun) return;
  pass.announce({ reason: 'OperationStarted', message: `${begun.kind} ${begun.id}` });
  end();
}

/** Safety rule 3. While a pod is away its namespaces may only seem to hold data, so that wait shows. */
function holdFor({ status }: Pass, look: Look): Wait {
  const { dataLoss } = look.plan;
  if (!dataLoss || dataLoss.accepted) return undefined;
  return (status.podsInHand && instability(look, look.members)) ?? consentProblem(dataLoss);
}

function consentProblem({ id, risks }: DataLoss): Problem {
  const losses = risks.map(({ message, remedy }) => `${message} ${remedy}`).join(' ');
  const consent = `To accept the loss, set the annotation ${clusterAnnotations.acceptDataLoss} to ${id}.`;
  return { kind: 'HeldForConsent', message: `Held for consent. ${losses} ${consent}` };
}

/** Turns the failures that the user should read about into the reason for a wait. */
async function unlessBlocked(work: () => Promise<Wait>): Promise<Wait> {
  try {
    return await work();
  } catch (error) {
    if (error instanceof Blocked) return error.problem;
    if (error instanceof Replacing) return { kind: 'Starting', message: error.message };
    if (error instanceof ControlError) return { kind: 'Silent', message: error.message };
    if (isApiError(error, 403)) return { kind: 'Refused', message: error.message };
    throw error;
  }
}
