import { names, podAnnotations } from '@/model/names';
import type { ResolvedCluster } from '@/model/resolve/types';
import { podValues, type PodValues } from '../children/pod-values';
import type { Sight } from '../look';
import { annotation } from '../observe/pod-facts';
import type { Pass } from '../pass-state';
import type { Pod } from '../store';

export function valuesOf(
  { context: { store } }: Pass,
  desired: ResolvedCluster,
  pod: Pod,
): PodValues {
  const { namespace, name } = pod.metadata;
  const node = store.nodes.get({ name: pod.spec?.nodeName ?? '' });
  const service = store.services.get({ namespace, name: names.podService(name) });
  return podValues(desired, { pod, node, service });
}

/** Gives each pod the addresses that only Gantry knows, and says why where one is not known. */
export async function keepPodValues(pass: Pass, { desired, members }: Sight): Promise<void> {
  for (const member of members) {
    const { name, object: pod, state } = member;
    if (!pod || state === 'stopping') continue;
    const { annotations, problem } = valuesOf(pass, desired, pod);
    if (problem && (!member.problem || ['Starting', 'Silent'].includes(member.problem.kind))) {
      member.problem = { kind: 'NoAddress', pod: name, message: problem };
    }
    const keys = Object.keys(annotations);
    if (keys.length === 0) continue;
    const changed = state === 'running' && keys.some((key) => annotation(pod, key) !== undefined);
    await pass.annotatePod(pod, {
      ...annotations,
      ...(changed && { [podAnnotations.valuesChanged]: 'true' }),
    });
  }
}
