import { clusterAnnotations } from '@/model/names';
import { memberNamed, type Sight } from '../look';
import type { Pass } from '../pass-state';

const { replacePod, forceReplacePod } = clusterAnnotations;

export function clearReplaceRequest(pass: Pass): Promise<void> {
  return pass.patchMetadata({ annotations: { [replacePod]: null, [forceReplacePod]: null } });
}

/** Left in place, the request would hit whichever pod takes that name later. */
export async function refuseUnknownReplace(pass: Pass, sight: Sight): Promise<void> {
  const pod = pass.cluster.metadata.annotations?.[replacePod];
  if (pod === undefined || memberNamed(sight, pod)) return;
  await clearReplaceRequest(pass);
  const message = `${replacePod} was removed, because the cluster has no pod ${pod}`;
  pass.event({ reason: 'ReplaceRefused', message, warning: true });
}
