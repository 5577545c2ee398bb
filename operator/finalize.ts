import { kinds } from '@/clients/kubernetes';
import { claimAnnotations, FINALIZER, names } from '@/model/names';
import type { ResolvedCluster } from '@/model/resolve/types';
import { pruneChildren } from './apply';
import { isOwned, takeInventory, type Inventory } from './observe/inventory';
import { isHostLost } from './observe/observe';
import { claimState, statefulSetOwning } from './observe/pod-facts';
import type { Pass } from './pass-state';
import { setPhase } from './status/phase';
import type { StatefulSet } from './store';
import { goesWithCluster } from './upkeep/claims';
import { release } from './upkeep/orphaning';
import { markInitialized } from './upkeep/volume-preparation';

export async function addFinalizer(pass: Pass): Promise<void> {
  const { finalizers = [] } = pass.cluster.metadata;
  if (!finalizers.includes(FINALIZER))
    await pass.patchMetadata({ finalizers: [...finalizers, FINALIZER] });
}

/** Stops the pods, deletes the claims that were to go with the cluster, and lets the object go. */
export async function finalize(pass: Pass, desired: ResolvedCluster | undefined): Promise<void> {
  const { store } = pass.context;
  const { finalizers = [] } = pass.cluster.metadata;
  // `kubectl delete --cascade=orphan` leaves everything running. Its finalizer goes first.
  if (!finalizers.includes(FINALIZER) || finalizers.includes('orphan')) return;
  const inventory = takeInventory(store, pass.cluster, pass.status);
  const { pods, claims } = inventory;
  const sets = await liveStatefulSets(pass, inventory);
  // The cache may not show the finalizer yet, and no later pass would take it off.
  for (const set of sets) await release(pass, set);
  if (await stillOwnsChildren(pass, sets)) {
    await pruneChildren(pass, () => false);
    const running = [...pods.values()].filter((pod) => !isHostLost(store, pod));
    for (const pod of running) if (!pod.metadata.deletionTimestamp) await pass.deletePod(pod);
    if (running.length > 0) {
      const list = running.map(({ metadata }) => metadata.name).sort();
      setPhase(pass.status, 'Deleting', `Waiting for ${list.join(', ')} to stop.`);
      pass.status.problem = undefined;
      return pass.saveStatus();
    }
    const annotations = {
      // Keeps a consent that was given to this cluster's creation from covering the next one.
      [claimAnnotations.leftBy]: pass.cluster.metadata.uid,
      [claimAnnotations.cascadeDelete]: 'false',
    };
    for (const claim of claims) {
      if (goesWithCluster(claim, desired, pass.cluster)) await pass.deleteClaim(claim);
      // A server may have run on it unseen, so a later cluster must not initialise it.
      else if (claimState(claim) === 'new' && claim.spec?.volumeName)
        await markInitialized(pass, claim, annotations);
      else await pass.patchClaim(claim, { annotations });
    }
  }
  await pass.patchMetadata({ finalizers: finalizers.filter((each) => each !== FINALIZER) });
}

/** Also those that only the pods name, since the cache lacks one that someone else has taken over. */
async function liveStatefulSets({ context, cluster }: Pass, { statefulSets, pods }: Inventory) {
  const { namespace } = cluster.metadata;
  const known = new Set([
    ...[...statefulSets.values()].map(({ metadata }) => metadata.name),
    ...[...pods.values()].flatMap((pod) => statefulSetOwning(pod)?.name ?? []),
  ]);
  const reads = [...known].map((name) => context.kube.get(kinds.statefulSet, { namespace, name }));
  return (await Promise.all(reads)).filter((set) => set !== undefined);
}

/** False after an orphaning delete or a takeover, when the pods are no longer Gantry's to stop. */
async function stillOwnsChildren({ context, cluster }: Pass, sets: StatefulSet[]) {
  const { name, namespace } = cluster.metadata;
  if (sets.some((set) => !isOwned(set, cluster) || !set.metadata.ownerReferences?.length))
    return false;
  // It tells of an orphaning while a replaced StatefulSet is away.
  const service = await context.kube.get(kinds.service, {
    namespace,
    name: names.headlessService(name),
  });
  return (
    !service || !isOwned(service, cluster) || Boolean(service.metadata.ownerReferences?.length)
  );
}
