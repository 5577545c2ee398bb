import { readIntent, type Intent } from '@/operator/intent';
import type { Cluster, ClusterStore } from '@/operator/store';
import { chooseSnapshot } from '@/operator/templates/snapshot';

/** What a stored cluster asks for, read as the operator reads it. */
export function intentOf(store: ClusterStore, cluster: Cluster): Intent {
  const { templateRef } = cluster.spec;
  const template = templateRef && store.templates.get({ ...cluster.metadata, ...templateRef });
  return readIntent(cluster, chooseSnapshot(cluster, template));
}
