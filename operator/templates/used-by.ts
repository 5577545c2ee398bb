import { kinds, unlessNotFound, type KubeClient, type Stored } from '@/clients/kubernetes';
import type { AerospikeCluster } from '@/model/api/cluster';
import type { AerospikeClusterTemplate } from '@/model/api/template';

/** Keeps `status.usedBy` true, given the clusters in the template's Kubernetes namespace. */
export async function recordTemplateUsers(
  kube: KubeClient,
  template: Stored<AerospikeClusterTemplate>,
  clusters: AerospikeCluster[],
): Promise<void> {
  const usedBy = clusters
    .filter(({ spec }) => spec.templateRef?.name === template.metadata.name)
    .map(({ metadata }) => metadata.name)
    .sort();
  if (usedBy.join() === (template.status?.usedBy ?? []).join()) return;
  const patch = { status: { usedBy } };
  await unlessNotFound(
    kube.patch(kinds.template, template.metadata, patch, { subresource: 'status' }),
  );
}
