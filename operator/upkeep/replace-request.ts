import { clusterAnnotations } from '@/model/names';
import { hasReplacementBegun } from '@/model/plan/replacement';
import { now } from '../clock';
import { memberNamed, type Sight } from '../look';
import { hasRecovered } from '../observe/observe';
import type { Pass } from '../pass-state';

const { replacePod, forceReplacePod } = clusterAnnotations;

export async function clearReplaceRequest(pass: Pass): Promise<void> {
  await pass.patchMetadata({ annotations: { [replacePod]: null, [forceReplacePod]: null } });
  pass.status.replacement = undefined;
}

/** Shows the request in the status, and withdraws one that no longer means what was asked. */
export async function trackReplaceRequest(pass: Pass, sight: Sight): Promise<void> {
  const { status, cluster } = pass;
  const pod = cluster.metadata.annotations?.[replacePod];
  if (status.replacement?.pod !== pod) status.replacement = undefined;
  if (pod === undefined) return;
  const member = memberNamed(sight, pod);
  if (member && (hasReplacementBegun(status, pod) || !hasRecovered(status, sight.members))) {
    const wasServing = member.server !== undefined;
    status.replacement ??= { pod, since: now(), wasServing };
    return;
  }
  // Left in place, it would hit a pod that is well, or whichever takes that name later.
  await clearReplaceRequest(pass);
  const why = member
    ? `${pod} has recovered and keeps its volumes`
    : `the cluster has no pod ${pod}`;
  const message = `${replacePod} was removed, because ${why}`;
  pass.event({ reason: member ? 'ReplaceWithdrawn' : 'ReplaceRefused', message, warning: !member });
}
