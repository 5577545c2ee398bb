import { kinds } from '@/clients/kubernetes';
import { waitFor } from '../../support/wait';

/** In the order in which they can be created again. */
export const STORED_KINDS = [
  kinds.template,
  kinds.cluster,
  kinds.secret,
  kinds.configMap,
  kinds.service,
  kinds.networkPolicy,
  kinds.podDisruptionBudget,
  kinds.persistentVolumeClaim,
  kinds.statefulSet,
  kinds.pod,
];

/** Pods come from their recorded StatefulSet, and then get the annotations that they had. */
async function restorePod(kube, { metadata }) {
  const pod = await waitFor(`the pod ${metadata.name}`, () => kube.get(kinds.pod, metadata));
  const later = Object.keys(pod.metadata.annotations).filter((key) => key.includes('acko.io/'));
  const annotations = {
    ...Object.fromEntries(later.map((key) => [key, null])),
    ...metadata.annotations,
  };
  await kube.patch(kinds.pod, metadata, { metadata: { annotations } });
}

/** Puts a recording into Kubernetes, as the release that made it would have left it. */
export async function restore(kube, { objects, ofKind }) {
  await kube.create(kinds.namespace, { metadata: { name: objects[0].metadata.namespace } });
  const uids = new Map();
  for (const kind of STORED_KINDS.filter((each) => each !== kinds.pod)) {
    for (const { status, ...object } of structuredClone(ofKind(kind.kind))) {
      for (const owner of object.metadata.ownerReferences ?? []) owner.uid = uids.get(owner.name);
      if (kind !== kinds.cluster) {
        await kube.apply(kind, object);
        continue;
      }
      const { metadata } = await kube.create(kind, object);
      uids.set(metadata.name, metadata.uid);
      await kube.patch(kind, metadata, { status }, { subresource: 'status' });
    }
  }
  await Promise.all(ofKind('Pod').map((pod) => restorePod(kube, pod)));
}
