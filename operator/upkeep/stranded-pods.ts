import { kinds, unlessNotFound } from '@/clients/kubernetes';
import { takeInventory } from '../observe/inventory';
import { isStranded } from '../observe/pod-facts';
import type { Pass } from '../pass-state';

/**
 * A garbage collector whose cache lags, as after an API server restart, overlooks pods when their
 * StatefulSet is deleted without them, and deletes them all once it catches up. So Gantry frees them.
 */
export async function freeStrandedPods({ context, cluster, status }: Pass): Promise<void> {
  const { kube, store } = context;
  const { slots, statefulSets } = takeInventory(store, cluster, status);
  for (const { name, rack, pod } of slots) {
    // A pod that has never joined may be a deleted namesake's.
    if (!pod || pod.metadata.deletionTimestamp || !status.pods?.[name]?.joined) continue;
    if (!isStranded(pod, statefulSets.get(rack))) continue;
    const { resourceVersion, ownerReferences = [] } = pod.metadata;
    const others = ownerReferences.filter(({ controller }) => !controller);
    const patch = { metadata: { resourceVersion, ownerReferences: others } };
    const freed = await unlessNotFound(kube.patch(kinds.pod, pod.metadata, patch));
    if (freed) store.pods.remember(freed);
  }
}
