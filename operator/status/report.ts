import { ACCESS_CONDITION, type ClusterStatus, type Problem } from '@/model/api/status';
import { isError, isPassing, isSameProblem, problemsIn } from '@/model/health/problems';
import { selectorString } from '@/model/names';
import { trackConsent } from '@/model/plan/consent';
import type { StepAction } from '@/model/plan/types';
import { isSameApartFromPause } from '@/model/same-spec';
import { unfinished } from '../in-hand';
import type { Look } from '../look';
import type { Member } from '../observe/observe';
import { isTrue } from '../observe/pod-facts';
import type { Pass } from '../pass-state';
import { instability, waitForPod, type Wait } from '../steps/wait';
import type { AccessOutcome } from '../upkeep/access';
import { describeAlarms } from './alarms';
import { judgeConditions, setConditions } from './conditions';
import { dropAcknowledged, lossCondition } from './losses';
import { describeProgress, sentence, setPhase } from './phase';
import { podStatus } from './pods';

const RESTARTS: StepAction[] = ['WarmRestart', 'PodRestart', 'NewVolume'];

export interface Outcome {
  /** Why the first step was not taken. */
  wait?: Problem;
  /** Absent where the spec has no access control. */
  access?: AccessOutcome;
}

/** Safety rule 9: the status says what this pass saw, and why it waits. */
export async function reportStatus(
  pass: Pass,
  look: Look,
  { wait, access }: Outcome,
): Promise<void> {
  const { status, cluster } = pass;
  const [step] = look.plan.steps;
  const paused = cluster.spec.paused === true;
  describePods(pass, look);
  dropAcknowledged(pass);
  describeAlarms(pass, look);
  status.problem = wait ?? (step ? undefined : remainingWait(pass, look));
  const settled = !step && !status.problem && !status.podsInHand;
  delayAlarms(pass, look.members);
  if (settled) {
    status.problem = status.alarms?.[0];
    pass.memory.repeats.reset();
  }
  if (look.mode.is !== 'invalid') {
    status.consent = trackConsent(look.desired, look.observed, status.consent?.given, {
      isDone: settled,
      shown: look.plan.dataLoss?.id,
    });
  }
  describeSpec(pass);

  if (settled && !paused) {
    recordCompletion(pass, look);
    if (access?.pending) {
      setPhase(status, 'ACLSync', access.condition.message);
    } else {
      const { size } = look.desired;
      const well = `${size === 1 ? 'The pod runs' : `All ${size} pods run`} the spec, and the cluster is stable.`;
      setPhase(status, 'Completed', status.problem ? sentence(status.problem.message) : well);
    }
  } else if (paused && !status.podsInHand && !isOwnFailure(status.problem)) {
    const isApplied = isSameApartFromPause(status.appliedSpec, cluster.spec);
    const reason = 'Gantry changes nothing until spec.paused is unset.';
    setPhase(status, 'Paused', reason, settled && isApplied);
  } else {
    setPhase(status, ...describeProgress(status, step, status.problem));
  }
  if (!access)
    status.conditions = status.conditions?.filter(({ type }) => type !== ACCESS_CONDITION);
  setConditions(status, [
    ...judgeConditions(status, look, paused),
    lossCondition(status),
    ...(access ? [access.condition] : []),
  ]);
  await save(pass);
}

/** For a cluster that could not be observed: it never had a valid spec, or observing failed. */
export async function reportUnobserved(pass: Pass, problem: Problem): Promise<void> {
  const { status } = pass;
  status.problem = problem;
  delayAlarms(pass, []);
  describeSpec(pass);
  setPhase(status, isError(status.problem) ? 'Error' : 'InProgress', sentence(problem.message));
  await save(pass);
}

/** A pause explains a pod that is down, but neither of these. */
function isOwnFailure(problem: Problem | undefined): boolean {
  return problem?.kind === 'InvalidSpec' || problem?.kind === 'ReconcileError';
}

function delayAlarms({ status, cluster, memory }: Pass, members: Member[]): void {
  const before = cluster.status ?? {};
  const delayed = memory.alarmDelay.begin({ before, members, podsInHand: status.podsInHand });
  for (const each of [status, ...Object.values(status.pods ?? {})]) {
    each.problem &&= delayed(each.problem);
  }
}

function describeSpec({ status, cluster, warnings }: Pass): void {
  const distinct = new Map(warnings.map((warning) => [warning.path + warning.message, warning]));
  status.observedGeneration = cluster.metadata.generation;
  status.selector = selectorString(cluster.metadata.name);
  status.warnings = distinct.size > 0 ? [...distinct.values()] : undefined;
}

function describePods(pass: Pass, look: Look): void {
  const { members, desired, plan } = look;
  const pods = members.map((member) => [member.name, podStatus(pass, look, member)] as const);
  const servers = members.flatMap(({ server }) => server ?? []);
  const remainingPartitions = servers.reduce((sum, server) => sum + server.remainingPartitions, 0);
  const inHand = pass.status.podsInHand?.map(({ pod }) => pod) ?? [];
  const pending = plan.steps
    .flatMap(({ action, pods }) => (RESTARTS.includes(action) ? pods : []))
    .filter((pod) => !inHand.includes(pod));
  const existing = members.filter(({ object }) => object).length;
  Object.assign(pass.status, {
    pods: Object.fromEntries(pods),
    size: existing,
    replicas: existing,
    health: `${pods.filter(([, pod]) => pod.isRunningAndReady).length}/${desired.size}`,
    aerospikeClusterSize:
      servers.length > 0 ? Math.min(...servers.map((each) => each.clusterSize)) : 0,
    migrationStatus: { inProgress: remainingPartitions > 0, remainingPartitions },
    desiredConfigHashes: Object.fromEntries(
      desired.racks.map((rack) => [rack.id, rack.configHash]),
    ),
    pendingRestartPods: pending.length > 0 ? [...new Set(pending)] : undefined,
    dataLoss: plan.dataLoss ?? undefined,
  } satisfies ClusterStatus);
}

/** What keeps a cluster with no steps left from being Completed. Ignored pods count here. */
function remainingWait(pass: Pass, look: Look): Wait {
  const unwell = look.members.find(({ object, problem }) => problem ?? !isTrue(object, 'Ready'));
  return (
    instability(look, look.members) ??
    unfinished(pass, look) ??
    (unwell && waitForPod(look, unwell.name))
  );
}

function recordCompletion({ status, cluster }: Pass, { desired }: Look): void {
  // Every consent id covers the completed generation, so none of the old ones can come up again.
  if (status.completedGeneration !== cluster.metadata.generation) status.consent = undefined;
  status.completedGeneration = cluster.metadata.generation;
  status.appliedSpec = cluster.spec;
  status.aerospikeConfig = desired.spec.aerospikeConfig;
}

async function save(pass: Pass): Promise<void> {
  const { status } = pass;
  const before = pass.cluster.status ?? {};
  const [shown, known] = [status, before].map(({ problem, alarms }) =>
    problemsIn({ problem, alarms }),
  );
  for (const problem of shown ?? []) {
    // A loss was announced when it was noticed.
    if (isPassing(problem) || problem.kind === 'DataLoss') continue;
    if (known?.some((each) => isSameProblem(problem, each))) continue;
    pass.announce({ reason: problem.kind, message: problem.message, warning: true });
  }
  if (
    status.phase !== before.phase &&
    (status.phase === 'Completed' || status.phase === 'Paused')
  ) {
    pass.announce({ reason: status.phase, message: status.phaseReason ?? '' });
  }
  if (pass.context.progress.postpones(status, before)) pass.postponeStatus();
  else await pass.saveStatus();
}
