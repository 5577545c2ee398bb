import type { ClusterStatus, Problem } from '@/model/api/status';
import { lossProblem } from '@/model/copies/losses';
import { selectorString } from '@/model/names';
import { trackConsent } from '@/model/plan/consent';
import type { StepAction } from '@/model/plan/types';
import { unfinished } from '../in-hand';
import type { Look } from '../look';
import { isTrue } from '../observe/pod-facts';
import type { Pass } from '../pass-state';
import { instability, waitForPod, type Wait } from '../steps/wait';
import type { AccessOutcome } from '../upkeep/access';
import { judgeConditions, setConditions } from './conditions';
import { deletedVolumeProblem, dropAcknowledged, lossCondition } from './losses';
import { describeProgress, sentence, setPhase } from './phase';
import { podStatus } from './pods';
import { isPassing } from './progress';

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
  status.problem = wait ?? (step ? undefined : remainingWait(pass, look));
  const settled = !step && !status.problem && !status.podsInHand;
  if (settled) {
    status.problem = deletedVolumeProblem(look.observed) ?? stopWrites(look) ?? lossProblem(status);
    pass.memory.repeats.reset();
  }
  if (look.mode.is !== 'invalid') {
    status.consent = trackConsent(look.desired, look.observed, status.consent?.given, settled);
  }

  if (settled && !paused) {
    recordCompletion(pass, look);
    if (access?.pending) {
      setPhase(status, 'ACLSync', access.condition.message);
    } else {
      const { size } = look.desired;
      const well = `${size === 1 ? 'The pod runs' : `All ${size} pods run`} the spec, and the cluster is stable.`;
      setPhase(status, 'Completed', status.problem ? sentence(status.problem.message) : well);
    }
  } else if (paused && !status.podsInHand && wait?.kind !== 'InvalidSpec') {
    setPhase(status, 'Paused', 'Gantry changes nothing until spec.paused is unset.');
  } else {
    setPhase(status, ...describeProgress(status, step, status.problem));
  }
  describeSpec(pass);
  setConditions(status, [
    ...judgeConditions(status, look, paused),
    lossCondition(status),
    ...(access ? [access.condition] : []),
  ]);
  await save(pass);
}

/** For a cluster that has never had a spec that could be looked at. */
export async function reportRefusal(pass: Pass, refusal: Problem): Promise<void> {
  pass.status.problem = refusal;
  setPhase(pass.status, 'Error', refusal.message);
  describeSpec(pass);
  await save(pass);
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

function stopWrites({ members }: Look): Problem | undefined {
  for (const { name: pod, server } of members) {
    const [namespace] =
      Object.entries(server?.namespaces ?? {}).find(([, each]) => each.stopWrites) ?? [];
    if (namespace === undefined) continue;
    return {
      kind: 'StopWrites',
      pod,
      message: `${pod} refuses writes to Aerospike namespace ${namespace}`,
    };
  }
  return undefined;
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
  const { problem } = status;
  // A loss was announced when it was noticed.
  const isNews = problem && problem.kind !== 'DataLoss' && !sameProblem(problem, before.problem);
  if (isNews && !isPassing(problem, before)) {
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

function sameProblem(a: Problem, b: Problem | undefined): boolean {
  return a.kind === b?.kind && a.pod === b.pod;
}
