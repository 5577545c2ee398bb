import { parsePodName } from '../names';
import type { ResolvedCluster } from '../resolve/types';
import type { ObservedCluster } from './observed';
import { namespacesOn } from './pod-change';
import type { Step } from './types';

/** What the steps do that is allowed and still worth knowing beforehand. */
export function planWarnings(
  steps: Step[],
  target: ResolvedCluster,
  observed: ObservedCluster,
): { path: string; message: string }[] {
  return observed.claims
    .filter((claim) => claim.state === 'dirty')
    .flatMap(({ pod, volume }) => {
      const rack = target.racks.find(({ id }) => id === parsePodName(target.name, pod)?.rack);
      const step = steps.find(
        ({ action, pods }) =>
          pods.includes(pod) && /^(AddPod|WarmRestart|PodRestart)$/.test(action),
      );
      if (!rack || !step || namespacesOn(volume, rack.config, rack.mounts).length === 0) return [];
      if (rack.storage.volumes.find(({ name }) => name === volume)?.wipeMethod !== 'none')
        return [];
      return {
        path: 'spec.storage.volumes',
        message: `${pod} reuses its old volume ${volume}, whose wipeMethod is none, so records deleted since it left may return. Set a wipeMethod such as deleteFiles.`,
      };
    });
}
