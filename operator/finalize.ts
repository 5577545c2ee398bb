import { kinds } from '@/clients/kubernetes';
import { claimAnnotations, FINALIZER, names } from '@/model/names';
import type { ResolvedCluster } from '@/model/resolve/types';
import { pruneChildren } from './apply';
import { isOwned, takeInventory } from './observe/inventory';
import { isHostLost } from './observe/observe';
import { claimState } from './observe/pod-facts';
import type { Pass } from './pass-state';
import { setPhase } from './status/phase';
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
  const { store, kube } = pass.context;
  const { finalizers = [] } = pass.cluster.metadata;
  // `kubectl delete --cascade=orphan` leaves everything running. Its finalizer goes first.
  if (!finalizers.includes(FINALIZER) || finalizers.includes('orphan')) return;
  const { statefulSets, pods, claims } = takeInventory(store, pass.cluster, pass.status);
  const { name, namespace } = pass.cluster.metadata;
  const [service, ...sets] = await Promise.all([
    // It tells of an orphaning while a replaced StatefulSet is away.
    kube.get(kinds.service, { namespace, name: names.headlessService(name) }),
    ...[...statefulSets.values()].map(({ metadata }) => kube.get(kinds.statefulSet, metadata)),
  ]);
  // The cache may not show the finalizer yet, and no later pass would take it off.
  for (const set of sets) if (set) await release(pass, set);
  const isOrphaned = [service, ...sets].some(
    (child) => child && isOwned(child, pass.cluster) && !child.metadata.ownerReferences?.length,
  );
  if (!isOrphaned) {
    await pruneChildren(pass, () => false);
    const running = [...pods.values()].filter((pod) => !isHostLost(store, pod));
    for (const pod of running) if (!pod.metadata.deletionTimestamp) await pass.deletePod(pod);
    if (running.length > 0) {
      const list = running.map(({ metadata }) => metadata.name).sort();
      setPhase(pass.status, 'Deleting', `Waiting for ${list.join(', ')} to stop.`);
      pass.status.problem = undefined;
      return pass.saveStatus();
    }
    // Keeps a consent that was given to this cluster's creation from covering the next one.
    const annotations = { [claimAnnotations.leftBy]: pass.cluster.metadata.uid };
    for (const claim of claims) {
      if (goesWithCluster(claim, desired, pass.status)) await pass.deleteClaim(claim);
      // A server may have run on it unseen, so a later cluster must not initialise it.
      else if (claimState(claim) === 'new' && claim.spec?.volumeName)
        await markInitialized(pass, claim, annotations);
      else await pass.patchClaim(claim, { annotations });
    }
  }
  await pass.patchMetadata({ finalizers: finalizers.filter((each) => each !== FINALIZER) });
}
