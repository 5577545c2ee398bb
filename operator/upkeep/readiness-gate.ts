import { kinds } from '@/clients/kubernetes';
import { READINESS_GATE } from '@/model/names';
import type { ServerReport } from '@/model/plan/observed';
import { now } from '../clock';
import type { Sight } from '../look';
import { isTrue } from '../observe/pod-facts';
import type { Pass } from '../pass-state';
import type { Pod } from '../store';

export function hasReadinessGate(pod: Pod | undefined): boolean {
  return pod?.spec?.readinessGates?.some((gate) => gate.conditionType === READINESS_GATE) ?? false;
}

/**
 * A gate opens once its server has joined and finished migrating, and stays open while that server
 * runs. Otherwise one node's return would take every pod out of its Services.
 */
export async function keepReadinessGates(pass: Pass, { members }: Sight): Promise<void> {
  const serving = members.filter(({ server, joined }) => server && joined).length;
  const hasCompleted = pass.status.completedGeneration !== undefined;
  for (const { name, object, state, server, joined } of members) {
    if (!object || state === 'stopping') continue;
    const restarting = pass.status.podsInHand?.some(
      ({ pod, sent, proof }) => pod === name && sent && proof === undefined,
    );
    if (state === 'down' || restarting) await setReadinessGate(pass, object, false);
    else if (joined && server && server.clusterSize >= serving && isStable(server, members)) {
      // An open gate admits the next eviction, which a successor must not take for a second loss.
      if (hasCompleted && isClosed(object)) await pass.saveStatus();
      await setReadinessGate(pass, object, true);
    }
  }
}

function isClosed(pod: Pod): boolean {
  return hasReadinessGate(pod) && !isTrue(pod, READINESS_GATE);
}

/** Its own migrations can end before those between the others. */
function isStable({ clusterSize }: ServerReport, members: Sight['members']): boolean {
  return members.every(({ server }) => server?.clusterSize !== clusterSize || server.stableKey);
}

export async function setReadinessGate({ context }: Pass, pod: Pod, open: boolean): Promise<void> {
  if (!hasReadinessGate(pod) || isTrue(pod, READINESS_GATE) === open) return;
  const condition = {
    type: READINESS_GATE,
    status: open ? 'True' : 'False',
    lastTransitionTime: now(),
  };
  const patch = { metadata: { uid: pod.metadata.uid }, status: { conditions: [condition] } };
  const options = { type: 'strategic', subresource: 'status' } as const;
  context.store.pods.remember(await context.kube.patch(kinds.pod, pod.metadata, patch, options));
}
