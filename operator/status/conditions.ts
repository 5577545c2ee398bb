import type { ClusterStatus, Condition } from '@/model/api/status';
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
    either('Ready', all(ready), ['AllPodsReady', 'PodsNotReady'], readiness),
    either(
      'ConfigApplied',
      all(current),
      ['ConfigApplied', 'ConfigPending'],
      `${current} of ${desired.size} pods have the desired config.`,
    ),
    migration(status, look),
    either(
      'ReconciliationPaused',
      paused,
      ['Paused', 'NotPaused'],
      paused ? 'spec.paused is true.' : 'Gantry follows the spec.',
    ),
  ];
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

export function setConditions(status: ClusterStatus, judgements: Judgement[]): void {
  status.conditions = judgements.map((judgement) => {
    const previous = status.conditions?.find(({ type }) => type === judgement.type);
    const lastTransitionTime =
      previous?.status === judgement.status ? previous.lastTransitionTime : now();
    return { ...judgement, lastTransitionTime, observedGeneration: status.observedGeneration };
  });
}
