import type { ClusterStatus, Condition } from '@/model/api/status';
import { isAlarm, isPassing, problemsIn } from '@/model/health/problems';
import { judge, members } from '@/model/plan/gate';
import { now } from '../clock';
import type { Look } from '../look';

export type Judgement = Pick<Condition, 'type' | 'status' | 'reason' | 'message'>;

function either(
  type: string,
  holds: boolean,
  [yes, no]: [string, string],
  message: string,
): Judgement {
  return { type, status: holds ? 'True' : 'False', reason: holds ? yes : no, message };
}

export function judgeConditions(status: ClusterStatus, look: Look, paused: boolean): Judgement[] {
  const { desired } = look;
  const pods = Object.values(status.pods ?? {});
  const ready = pods.filter((pod) => pod.isRunningAndReady).length;
  const readiness = `${ready} of ${desired.size} pods are ready.`;
  const current = look.members.filter(
    ({ rack, contents }) =>
      contents && !contents.attempted && contents.configHash === status.desiredConfigHashes?.[rack],
  ).length;
  const all = (count: number) => count === desired.size && count === pods.length;
  return [
    either('Available', ready > 0, ['PodsReady', 'NoPodReady'], readiness),
    either(
      'ConfigApplied',
      all(current),
      ['ConfigApplied', 'ConfigPending'],
      `${current} of ${desired.size} pods have the desired config.`,
    ),
    migration(status, look),
    either(
      'Drainable',
      !look.drainObstacle,
      ['EvictionAllowed', look.drainObstacle?.lasts ? 'EvictionUnsafe' : 'NotStable'],
      look.drainObstacle?.message ?? 'A pod may be evicted.',
    ),
    either(
      'ReconciliationPaused',
      paused,
      ['Paused', 'NotPaused'],
      paused ? 'spec.paused is true.' : 'Gantry follows the spec.',
    ),
  ];
}

/** Ready, and the two conditions that kstatus defines. Exactly one of the three is true. */
export function judgeProgress(status: ClusterStatus, isSettled: boolean): Judgement[] {
  const { phase = 'InProgress', phaseReason = '', problem } = status;
  const obstacle = problem && !isPassing(problem) && !isAlarm(problem) ? problem.kind : undefined;
  const isStalled = !isSettled && (obstacle !== undefined || phase === 'Paused');
  const reason = obstacle ?? phase;
  const holds = { Ready: isSettled, Reconciling: !isSettled && !isStalled, Stalled: isStalled };
  return Object.entries(holds).map(([type, isTrue]) =>
    either(type, isTrue, [reason, reason], isTrue || type === 'Ready' ? phaseReason : ''),
  );
}

/** The cluster's health, whatever its phase. */
export function judgeHealth(status: ClusterStatus): Judgement {
  const worst = problemsIn(status).find((problem) => !isPassing(problem));
  const message = worst?.message ?? 'Nothing needs a person.';
  return either('Degraded', worst !== undefined, [worst?.kind ?? '', 'NoProblem'], message);
}

function migration({ migrationStatus }: ClusterStatus, look: Look): Judgement {
  const type = 'MigrationComplete';
  const expected = members(look.members, look.desired);
  if (expected.length > 0 && judge(expected).stable) {
    return { type, status: 'True', reason: 'Stable', message: 'No partition is moving.' };
  }
  return migrationStatus?.inProgress
    ? { type, status: 'False', reason: 'Migrating', message: 'Partitions are moving.' }
    : {
        type,
        status: 'Unknown',
        reason: 'NotStable',
        message: 'The servers are not one stable cluster.',
      };
}

/** Conditions of other types stay as they are. */
export function setConditions(status: ClusterStatus, judgements: Judgement[]): void {
  const conditions = new Map(status.conditions?.map((condition) => [condition.type, condition]));
  for (const judgement of judgements) {
    const previous = conditions.get(judgement.type);
    const lastTransitionTime =
      previous?.status === judgement.status ? previous.lastTransitionTime : now();
    const { observedGeneration } = status;
    conditions.set(judgement.type, { ...judgement, lastTransitionTime, observedGeneration });
  }
  status.conditions = [...conditions.values()];
}
