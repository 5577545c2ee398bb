import type { AerospikeCluster } from '@/model/api/cluster';
import type { ClusterStatus } from '@/model/api/status';
import { FIELD_MANAGER, labels, names, parsePodName } from '@/model/names';
import type { Stored, V1ObjectMeta } from '@/clients/kubernetes';
import { clusterKey, type Claim, type ClusterStore, type Pod, type StatefulSet } from '../store';

/** One place in a rack's StatefulSet. */
export interface Slot {
  name: string;
  rack: number;
  ordinal: number;
  pod?: Pod;
}

/** The Kubernetes objects that make up a cluster, from the cache. */
export interface Inventory {
  statefulSets: Map<number, StatefulSet>;
  replicas: Map<number, number>;
  slots: Slot[];
  /** Also the pods whose place is gone. */
  pods: Map<string, Pod>;
  claims: Claim[];
}

/** Safety rule 7. Another operator's children may name the same owner, so the label counts too. */
export function isOwned({ metadata }: { metadata: V1ObjectMeta }, cluster: AerospikeCluster) {
  const controller = metadata.ownerReferences?.find((owner) => owner.controller);
  return (
    metadata.labels?.[labels.managedBy] === FIELD_MANAGER &&
    metadata.labels[labels.instance] === cluster.metadata.name &&
    (!controller || controller.uid === cluster.metadata.uid)
  );
}

/** By UID alone, where `isOwned` goes by labels too. */
export function hasOwner({ metadata }: Stored, owner: Stored): boolean {
  return metadata.ownerReferences?.some(({ uid }) => uid === owner.metadata.uid) ?? false;
}

export function volumeOf(claim: Claim): string {
  return claim.metadata.labels?.[labels.volume] ?? '';
}

export function podNameOf(claim: Claim): string {
  return claim.metadata.name.slice(names.claim(volumeOf(claim), '').length);
}

export function takeInventory(
  store: ClusterStore,
  cluster: AerospikeCluster,
  status: ClusterStatus,
): Inventory {
  const { name } = cluster.metadata;
  const statefulSets = new Map<number, StatefulSet>();
  for (const statefulSet of store.statefulSets.byIndex('cluster', clusterKey(cluster))) {
    const rack = Number(statefulSet.metadata.labels?.[labels.rack]);
    const named = statefulSet.metadata.name === names.statefulSet(name, rack);
    if (named && isOwned(statefulSet, cluster)) statefulSets.set(rack, statefulSet);
  }
  const pods = new Map(
    store
      .podsOf(cluster)
      .filter(({ metadata }) => metadata.labels?.[labels.managedBy] === FIELD_MANAGER)
      .filter(({ metadata }) => parsePodName(name, metadata.name))
      .map((pod) => [pod.metadata.name, pod]),
  );
  const replicas = countReplicas(name, statefulSets, pods, status);
  const slots = [...replicas]
    .sort(([a], [b]) => a - b)
    .flatMap(([rack, count]) =>
      Array.from({ length: count }, (_, ordinal) => {
        const pod = names.pod(name, rack, ordinal);
        return { name: pod, rack, ordinal, pod: pods.get(pod) };
      }),
    );
  const claims = store.claimsOf(cluster).filter((claim) => parsePodName(name, podNameOf(claim)));
  return { statefulSets, replicas, slots, pods, claims };
}

/** A rack that has lost its StatefulSet keeps the places that its pods and the status remember. */
function countReplicas(
  cluster: string,
  statefulSets: Map<number, StatefulSet>,
  pods: Map<string, Pod>,
  status: ClusterStatus,
): Map<number, number> {
  const removed = (status.podsInHand ?? []).filter(({ action }) => action === 'RemovePod');
  const orphans = [...pods.values()].filter(
    ({ metadata }) => !metadata.deletionTimestamp && !metadata.ownerReferences?.length,
  );
  const replicas = new Map<number, number>();
  for (const pod of [
    ...Object.keys(status.pods ?? {}),
    ...orphans.map((each) => each.metadata.name),
  ]) {
    const place = parsePodName(cluster, pod);
    if (!place || removed.some((entry) => entry.pod === pod)) continue;
    replicas.set(place.rack, Math.max(replicas.get(place.rack) ?? 0, place.ordinal + 1));
  }
  for (const [rack, { spec }] of statefulSets) replicas.set(rack, spec?.replicas ?? 0);
  return replicas;
}
