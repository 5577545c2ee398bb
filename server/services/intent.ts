import { readDesired, readIntent, type Intent } from '@/operator/intent';
import type { Cluster, ClusterStore } from '@/operator/store';
import { chooseSnapshot } from '@/operator/templates/snapshot';

/** What a stored cluster asks for, read as the operator reads it. */
export function intentOf(store: ClusterStore, cluster: Cluster): Intent {
  return readIntent(cluster, choiceFor(store, cluster));
}

/** Quicker, for those who need neither the refusal nor the warnings. */
export function desiredOf(store: ClusterStore, cluster: Cluster): Intent['desired'] {
  return readDesired(cluster, choiceFor(store, cluster));
}

function choiceFor(store: ClusterStore, cluster: Cluster) {
  const { templateRef } = cluster.spec;
  const template = templateRef && store.templates.get({ ...cluster.metadata, ...templateRef });
  return chooseSnapshot(cluster, template);
}
