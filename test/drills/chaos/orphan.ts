import { kinds, unlessNotFound } from '@/clients/kubernetes';
import { waitFor } from '../../support/fixtures';

const HOLD = 'example.com/chaos';

/**
 * Deletes a StatefulSet and leaves its pods, which the garbage collector alone does not promise
 * while its cache lags. Returns false if it would race with an adoption.
 */
export async function orphan(kube, { metadata, spec }) {
  const labelSelector = Object.entries(spec.selector.matchLabels).map((pair) => pair.join('='));
  const listPods = () =>
    kube.list(kinds.pod, { namespace: metadata.namespace, labelSelector: labelSelector.join() });
  const isOwned = (pod) => pod.metadata.ownerReferences?.[0]?.uid === metadata.uid;
  if (metadata.deletionTimestamp || !(await listPods()).every(isOwned)) return false;

  const patch = (kind, { namespace, name, uid }, fields) =>
    unlessNotFound(
      kube.patch(
        kind,
        { namespace, name },
        { metadata: { uid, ...fields } },
        { type: 'strategic' },
      ),
    );
  await patch(kinds.statefulSet, metadata, {
    resourceVersion: metadata.resourceVersion,
    finalizers: [HOLD],
  });
  return waitFor(`${metadata.name} to be orphaned`, async () => {
    await kube.delete(kinds.statefulSet, metadata, { propagationPolicy: 'Orphan' });
    for (const pod of (await listPods()).filter(isOwned)) {
      await patch(kinds.pod, pod.metadata, { ownerReferences: null });
    }
    await patch(kinds.statefulSet, metadata, { '$deleteFromPrimitiveList/finalizers': [HOLD] });
    return true;
  });
}
