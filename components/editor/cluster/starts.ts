/** What the form holds when it opens on a new cluster. */

import { CLUSTER_KIND, type AerospikeCluster } from '@/model/api/cluster';
import type { Manifest } from '@/model/api/kubernetes';
import type { AerospikeClusterTemplate } from '@/model/api/template';
import { cleanManifest } from '@/model/manifest/clean';
import { API_VERSION } from '@/model/names';
import { inOrder, NAME, set, type Edit } from '../draft/edits';
import { isManifest } from '../draft/read-draft';
import { defaultSpec } from './defaults';
import { enablePolicy, OPEN_ACCESS } from './network-edits';
import { swapDefaults, TEMPLATE_NAME } from './template-edits';

function edited(manifest: Manifest, ...edits: Edit[]): Manifest {
  const result = inOrder(...edits)({ ...manifest });
  return isManifest(result) ? result : manifest;
}

export function newCluster(namespace: string | undefined): Manifest {
  const metadata = { name: '', namespace };
  const cluster = { apiVersion: API_VERSION, kind: CLUSTER_KIND, metadata, spec: defaultSpec };
  return edited(cluster, enablePolicy(true));
}

export function clusterFrom({ metadata, spec }: AerospikeClusterTemplate): Manifest {
  const cluster = newCluster(metadata.namespace);
  return edited(cluster, set(TEMPLATE_NAME, metadata.name), swapDefaults({}, spec));
}

/**
 * A copy gets a cluster-name of its own, so that its servers can never join the original's. Whether
 * its records may be open to anyone is a new decision.
 */
export function cloneOf(source: AerospikeCluster): Manifest {
  return edited(
    cleanManifest(source),
    set(NAME, `${source.metadata.name}-copy`),
    set(['spec', 'aerospikeConfig', 'service', 'cluster-name'], undefined),
    set(['spec', 'paused'], undefined),
    set(OPEN_ACCESS, undefined),
  );
}
