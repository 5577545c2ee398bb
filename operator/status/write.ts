import { isApiError, kinds, type KubeClient } from '@/clients/kubernetes';
import type { ClusterStatus } from '@/model/api/status';
import { clusterAnnotations } from '@/model/names';
import type { Cluster } from '../store';

const SUBRESOURCE = { subresource: 'status' } as const;

/**
 * Fails with a conflict if the spec, the status or a request in an annotation has changed since
 * `cluster` was read. Other metadata may change all it likes.
 */
export async function writeStatus(
  kube: KubeClient,
  cluster: Cluster,
  status: ClusterStatus,
): Promise<Cluster> {
  try {
    return await kube.replace(kinds.cluster, { ...cluster, status }, SUBRESOURCE);
  } catch (conflict) {
    const live = isApiError(conflict, 409) && (await kube.get(kinds.cluster, cluster.metadata));
    if (!live || live.metadata.generation !== cluster.metadata.generation) throw conflict;
    // The API server retries a patch against each new version, so that no rival can outrun it.
    const patch = [...preconditions(cluster, live), { op: 'add', path: '/status', value: status }];
    return kube
      .patch(kinds.cluster, cluster.metadata, patch, { ...SUBRESOURCE, type: 'json' })
      .catch((error: unknown) => {
        throw isApiError(error, 422) ? conflict : error;
      });
  }
}

function preconditions({ metadata, status }: Cluster, live: Cluster) {
  const { uid, generation, annotations } = metadata;
  // A test for null passes on a missing key, but not on a missing map.
  const requests =
    (annotations ?? live.metadata.annotations)
      ? Object.values(clusterAnnotations).map((key) => [
          `/metadata/annotations/${key.replace('/', '~1')}`,
          annotations?.[key],
        ])
      : [['/metadata/annotations']];
  return [
    ['/metadata/uid', uid],
    ['/metadata/generation', generation],
    ['/status', status],
    ...requests,
  ].map(([path, value = null]) => ({ op: 'test', path, value }));
}
