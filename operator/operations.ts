import type { AerospikeCluster } from '@/model/api/cluster';
import type { ClusterStatus, OperationStatus } from '@/model/api/status';
import { parsePodName } from '@/model/names';
import { rolloutRestartId } from '@/model/plan/rollout-restart';
import { desiredPods } from '@/model/resolve/resolve';
import type { ResolvedCluster } from '@/model/resolve/types';
import { now } from './clock';

const REMEMBERED_OPERATIONS = 20;

export function isCancelled({ spec }: AerospikeCluster, operation?: OperationStatus): boolean {
  if (operation?.phase !== 'InProgress') return false;
  return operation.rack === undefined
    ? spec.operations?.[0]?.id !== operation.id
    : operation.cancelled === true;
}

/** The pods that the running operation has yet to stop. None, once it is cancelled or has failed. */
export function remainingPods(cluster: AerospikeCluster, status: ClusterStatus): string[] {
  const operation = status.operationStatus;
  if (operation?.phase !== 'InProgress' || operation.message !== undefined) return [];
  if (isCancelled(cluster, operation)) return [];
  const done = [
    ...(operation.completedPods ?? []),
    ...(operation.failedPods ?? []),
    ...podsInHandFor(operation, status),
  ];
  return (operation.pods ?? []).filter((pod) => !done.includes(pod));
}

function podsInHandFor({ id }: OperationStatus, status: ClusterStatus): string[] {
  return (status.podsInHand ?? [])
    .filter((entry) => entry.sent && entry.operation === id)
    .map((entry) => entry.pod);
}

/** Takes up the spec's operation in `status`, unless one runs or this id has run. */
export function beginOperation(
  desired: ResolvedCluster,
  status: ClusterStatus,
  existing: string[],
): OperationStatus | undefined {
  const [wanted] = desired.spec.operations ?? [];
  if (status.operationStatus?.phase === 'InProgress') return undefined;
  if (!wanted || status.operationHistory?.some(({ id }) => id === wanted.id)) {
    return beginRolloutRestart(desired, status, existing);
  }
  const { id, kind, podList = [] } = wanted;
  const known = [...existing, ...desiredPods(desired)];
  const unknown = podList.filter((pod) => !known.includes(pod));
  status.operationStatus = {
    ...{ id, kind, phase: 'InProgress', startTime: now(), completedPods: [], failedPods: [] },
    pods: existing.filter((pod) => podList.length === 0 || podList.includes(pod)),
    ...(unknown.length > 0 && { message: `The cluster has no pod ${unknown.join(', ')}.` }),
  };
  return status.operationStatus;
}

function beginRolloutRestart({ name }: ResolvedCluster, status: ClusterStatus, existing: string[]) {
  const [key, request] =
    Object.entries(status.rolloutRestarts ?? {}).find(([, { pending }]) => pending) ?? [];
  if (!request) return undefined;
  const rack = Number(key);
  request.pending = undefined;
  status.operationStatus = {
    ...{ id: rolloutRestartId(rack, request), kind: 'PodRestart', rack },
    ...{ phase: 'InProgress', startTime: now(), completedPods: [], failedPods: [] },
    pods: existing.filter((pod) => parsePodName(name, pod)?.rack === rack),
  };
  return status.operationStatus;
}

export function recordOutcome(
  status: ClusterStatus,
  pod: string,
  outcome: 'completedPods' | 'failedPods',
): void {
  const operation = status.operationStatus;
  if (operation) operation[outcome] = [...new Set([...(operation[outcome] ?? []), pod])];
}

/** Ends the running operation in `status` if it has no pod left to stop or to wait for. */
export function endOperation(
  cluster: AerospikeCluster,
  desired: ResolvedCluster,
  status: ClusterStatus,
): OperationStatus | undefined {
  const operation = status.operationStatus;
  if (operation?.phase !== 'InProgress' || podsInHandFor(operation, status).length > 0) {
    return undefined;
  }
  // A pod that is about to be removed needs no restart.
  const staying = desiredPods(desired);
  if (remainingPods(cluster, status).some((pod) => staying.includes(pod))) return undefined;

  const { pods = [], completedPods = [], failedPods = [] } = operation;
  const isCutShort = pods.some((pod) => staying.includes(pod) && !completedPods.includes(pod));
  if (failedPods.length > 0) {
    operation.message ??= `${failedPods.join(', ')} was down and could not be restarted.`;
  }
  operation.cancelled = (isCutShort && operation.message === undefined) || undefined;
  if (operation.cancelled) {
    operation.message = `Cancelled after ${completedPods.length} of ${pods.length} pods.`;
  }
  operation.phase = operation.message === undefined ? 'Completed' : 'Error';
  operation.endTime = now();
  status.operationHistory = [...(status.operationHistory ?? []), operation].slice(
    -REMEMBERED_OPERATIONS,
  );
  return operation;
}
