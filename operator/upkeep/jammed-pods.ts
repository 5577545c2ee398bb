import { kinds, unlessItExists, type V1StatefulSet } from '@/clients/kubernetes';
import { labels, names, POD_NAME_LABEL } from '@/model/names';
import type { Look } from '../look';
import type { Pass } from '../pass-state';

/**
 * Once a StatefulSet has a claim template that one of its pods lacks, its controller fails on that
 * pod and makes no later one. Gantry then makes those itself, and the StatefulSet adopts them.
 */
export async function createJammedPods(
  { context: { kube, store } }: Pass,
  { members }: Look,
  { metadata, spec }: V1StatefulSet,
): Promise<void> {
  const { namespace, labels: ownLabels } = metadata ?? {};
  const templates = spec?.volumeClaimTemplates ?? [];
  const inRack = members.filter(({ rack }) => String(rack) === ownLabels?.[labels.rack]);
  const jam = inRack.findIndex(({ object }) => {
    const mounted = object?.spec?.volumes?.map(({ name }) => name) ?? [];
    return object && templates.some((claim) => !mounted.includes(claim.metadata?.name ?? ''));
  });
  const template = spec?.template;
  if (jam < 0 || !template?.spec) return;

  for (const { name, ordinal } of inRack.slice(jam).filter((member) => !member.object)) {
    const volumes = [];
    for (const claim of templates) {
      const volume = claim.metadata?.name ?? '';
      const claimName = names.claim(volume, name);
      const claimMetadata = { ...claim.metadata, namespace, name: claimName };
      await unlessItExists(
        kube.create(kinds.persistentVolumeClaim, { ...claim, metadata: claimMetadata }),
      );
      volumes.push({ name: volume, persistentVolumeClaim: { claimName } });
    }
    const identity = {
      [POD_NAME_LABEL]: name,
      'apps.kubernetes.io/pod-index': String(ordinal),
    };
    const created = await unlessItExists(
      kube.create(kinds.pod, {
        metadata: {
          ...template.metadata,
          namespace,
          name,
          labels: { ...template.metadata?.labels, ...identity },
        },
        spec: {
          ...template.spec,
          hostname: name,
          subdomain: spec?.serviceName,
          volumes: [...volumes, ...(template.spec.volumes ?? [])],
        },
      }),
    );
    if (created) store.pods.remember(created);
  }
}
