import { kinds } from '@/clients/kubernetes';
import { names, parsePodName, selectorString } from '@/model/names';
import { desiredPods } from '@/model/resolve/resolve';
import { assertOwnable } from '../apply';
import type { Layout } from '../children/build';
import type { Look } from '../look';
import { canRun } from '../observe/inventory';
import { Blocked, type Pass } from '../pass-state';
import type { Pod } from '../store';
import { Replacing } from './orphaning';

/** From the API server, since a new StatefulSet deletes each matching pod past its replicas. */
async function readPods({ context: { kube }, cluster }: Pass, { desired, inventory }: Look) {
  const { name, namespace } = cluster.metadata;
  const unseen = desiredPods(desired).filter((pod) => !inventory.pods.has(pod));
  const [labelled, named] = await Promise.all([
    kube.list(kinds.pod, { namespace, labelSelector: selectorString(name) }),
    Promise.all(unseen.map((pod) => kube.get(kinds.pod, { namespace, name: pod }))),
  ]);
  return [...labelled, ...named.filter((pod) => pod !== undefined)];
}

function foreignPods(pods: Pod[]): Blocked {
  const list = [...new Set(pods.map(({ metadata }) => metadata.name))].sort();
  return new Blocked({
    kind: 'ForeignObject',
    message: `The ${list.length > 1 ? `pods ${list.join(', ')} exist` : `pod ${list.join()} exists`}, and Gantry cannot run a pod that lacks its labels and annotations, so it changes nothing. Give the cluster another name, and copy the records over with a backup.`,
  });
}

/** Safety rule 7: stops the reconcile if a rack's StatefulSet or pods are someone else's. */
export async function assertRacksOwnable(pass: Pass, look: Look, layout?: Layout): Promise<void> {
  const { store } = pass.context;
  const { name, namespace, racks } = look.desired;
  const { statefulSets, pods, replicas } = look.inventory;
  // Before the first child is made, and then before each StatefulSet.
  const isDue = (rack: number) => !pass.status.childrenSource || layout?.replicas[rack];
  const unmade = racks.filter(({ id }) => !statefulSets.has(id) && isDue(id));
  await assertOwnable(
    pass,
    unmade.map(({ id }) => ({
      kind: kinds.statefulSet,
      object: { metadata: { namespace, name: names.statefulSet(name, id) } },
    })),
  );
  const found = unmade.length > 0 ? await readPods(pass, look) : store.podsOf(pass.cluster);
  const named = found.filter(({ metadata }) => parsePodName(name, metadata.name));
  const foreign = named.filter((pod) => !pods.has(pod.metadata.name) && !canRun(pod, name));
  if (foreign.length > 0) throw foreignPods(foreign);

  const uncounted = named.filter(({ metadata }) => {
    const { rack = 0, ordinal = 0 } = parsePodName(name, metadata.name) ?? {};
    const isOrphan = !metadata.deletionTimestamp && !metadata.ownerReferences?.length;
    return isOrphan && !statefulSets.has(rack) && ordinal >= (replicas.get(rack) ?? 0);
  });
  const removed = pass.status.podsInHand?.filter(({ action }) => action === 'RemovePod') ?? [];
  const missed = uncounted.filter(({ metadata }) => !removed.some((e) => e.pod === metadata.name));
  for (const pod of missed) store.pods.remember(pod);
  if (missed.length > 0) throw new Replacing();
}

/** Until a cluster has had children, the pods and claims under its names may be another's. */
export async function assertNamesFree(pass: Pass, look: Look): Promise<void> {
  const { statefulSets, pods, claims } = look.inventory;
  const isNew = statefulSets.size === 0 && !pass.status.childrenSource && !pass.status.appliedSpec;
  if (isNew && pods.size + claims.length > 0) await assertRacksOwnable(pass, look);
}
