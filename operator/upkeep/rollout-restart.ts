import { clusterAnnotations, podAnnotations } from '@/model/names';
import { readStamp, rolloutRestartId } from '@/model/plan/rollout-restart';
import type { Inventory } from '../observe/inventory';
import type { Pass } from '../pass-state';

function cancel({ status }: Pass, rack: number, id: string): void {
  const [request, operation] = [status.rolloutRestarts?.[rack], status.operationStatus];
  if (request && rolloutRestartId(rack, request) === id) request.pending = undefined;
  if (operation?.id === id && operation.phase === 'InProgress') operation.cancelled = true;
}

/** Writes down each new `kubectl rollout restart`, for `beginOperation`, and each cancellation. */
export async function trackRolloutRestarts(pass: Pass, { statefulSets }: Inventory): Promise<void> {
  const { status, cluster } = pass;
  // A stamp that is there before Gantry has looked for any is of unknown age.
  const isFirstSight = status.rolloutRestarts === undefined;
  const requests = (status.rolloutRestarts ??= {});
  let isRequested = false;
  for (const [rack, { metadata, spec }] of statefulSets) {
    const annotations = spec?.template.metadata?.annotations ?? {};
    const seen = { stamp: annotations[podAnnotations.restartedAt] || undefined, uid: metadata.uid };
    // One from `podSpec.metadata` restarts the pods as any edit does.
    if (seen.stamp && seen.stamp === annotations[podAnnotations.specRestartedAt]) continue;
    const last = requests[rack];
    const meaning = readStamp(last, seen);
    if (meaning === 'unchanged') continue;
    if (meaning === 'withdrawn' && last) cancel(pass, rack, rolloutRestartId(rack, last));
    requests[rack] = seen;
    if (meaning === 'withdrawn' || isFirstSight) continue;
    requests[rack] = { ...seen, previous: last?.stamp, pending: true };
    isRequested = true;
    pass.announce({
      reason: 'RestartRequested',
      message: `The pods of ${metadata.name} will restart through the gate. To cancel, set the annotation ${clusterAnnotations.cancelRestart} to ${rolloutRestartId(rack, seen)}.`,
    });
  }
  const cancelled = cluster.metadata.annotations?.[clusterAnnotations.cancelRestart];
  if (cancelled) for (const rack of Object.keys(requests)) cancel(pass, Number(rack), cancelled);
  // The stamp may not outlast this reconcile's writes.
  if (isRequested) await pass.saveStatus();
}
