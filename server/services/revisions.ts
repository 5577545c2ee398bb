import { clusterSpecSchema } from '@/model/api/cluster';
import { sameJson } from '@/model/json';
import { clusterAnnotations } from '@/model/names';
import { keepingVolumeSizes } from '@/model/plan/roll-back';
import type { RevisionView } from '@/model/rest/history';
import { readRevisions, settingsOf } from '@/operator/revisions';
import type { Cluster } from '@/operator/store';
import { Refusal } from '../rest/refusal';
import { changedPaths } from '@/model/merge-patch';
import type { Services } from './services';

export async function revisionsOf({ kube }: Services, cluster: Cluster): Promise<RevisionView[]> {
  const newestFirst = await readRevisions(kube, cluster);
  return newestFirst.map((revision, index) => ({
    ...revision,
    current: index === 0 && sameJson(revision.spec, settingsOf(cluster)),
    changedPaths: changedPaths((newestFirst[index + 1] ?? revision).spec, revision.spec, 'spec'),
  }));
}

/** The cluster as it would be on an earlier spec. It repeats no operation and no consent. */
export async function rollBackManifest(
  services: Services,
  cluster: Cluster,
  wanted: string,
  keepVolumeSizes = false,
) {
  const revisions = await readRevisions(services.kube, cluster);
  const earlier = revisions.find(({ revision }) => String(revision) === wanted);
  if (!earlier) {
    const kept = revisions.map(({ revision }) => revision).join(', ') || 'none';
    throw new Refusal('not-found', `There is no revision ${wanted}. Those kept are: ${kept}.`);
  }
  const { apiVersion, kind, metadata, spec } = cluster;
  const { [clusterAnnotations.acceptDataLoss]: _consent, ...annotations } =
    metadata.annotations ?? {};
  const parsed = keepVolumeSizes ? clusterSpecSchema.safeParse(earlier.spec).data : undefined;
  const settings = parsed ? keepingVolumeSizes(parsed, cluster).spec : earlier.spec;
  return {
    apiVersion,
    kind,
    metadata: { ...metadata, annotations: metadata.annotations && annotations },
    spec: { ...settings, paused: spec.paused },
  };
}
