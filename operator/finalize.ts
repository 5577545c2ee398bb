import { kinds } from '@/clients/kubernetes';
import { claimAnnotations, FINALIZER, names, parsePodName } from '@/model/names';
import { pruneChildren } from './apply';
import type { Intent } from './intent';
import { isOwned, podNameOf, takeInventory, type Inventory } from './observe/inventory';
import { claimState } from './observe/pod-facts';
import type { Pass } from './pass-state';
import { setPhase } from './status/phase';
import type { Claim, StatefulSet } from './store';
import { goesWithCluster } from './upkeep/claims';
import { release } from './upkeep/orphaning';
import { markInitialized } from './upkeep/volume-preparation';

export async function addFinalizer(pass: Pass): Promise<void> {
  const { finalizers = [] } = pass.cluster.metadata;
  if (!finalizers.includes(FINALIZER))
    await pass.patchMetadata({ finalizers: [...finalizers, FINALIZER] });
}

/** Stops the pods, deletes the claims that were to go with the cluster, and lets the object go. */
export async function finalize(pass: Pass, intent: Intent): Promise<void> {
  const { store } = pass.context;
  const { finalizers = [] } = pass.cluster.metadata;
  // `kubectl delete --cascade=orphan` leaves everything running. Its finalizer goes first.
  if (!finalizers.includes(FINALIZER) || finalizers.includes('orphan')) return;
  const inventory = takeInventory(store, pass.cluster, pass.status);
  const sets = await liveStatefulSets(pass, inventory);
  // The cache may not show the finalizer yet, and no later pass would take it off.
  for (const set of sets) await release(pass, set);
  const isOrphaned = await isOrphaning(pass, sets);
  const takenOver = sets.filter((set) => !isOwned(set, pass.cluster));
  const isOurs = (pod: string) =>
    !isOrphaned && !takenOver.some(({ metadata }) => metadata.name === statefulSetOf(pass, pod));

  if (!isOrphaned) await pruneChildren(pass, () => false);
  const running = [...inventory.pods.values()].filter(
    ({ metadata: { name } }) => isOurs(name) && !inventory.onLostNodes.includes(name),
  );
  for (const pod of running) if (!pod.metadata.deletionTimestamp) await pass.deletePod(pod);
  if (running.length > 0) {
    const list = running.map(({ metadata }) => metadata.name).sort();
    pass.status.problem = undefined;
    setPhase(pass.status, 'Deleting', `Waiting for ${list.join(', ')} to stop.`);
    return pass.saveStatus();
  }
  for (const claim of inventory.claims) {
    if (isOurs(podNameOf(claim))) await deleteOrKeep(pass, claim, intent);
    else if (isOwned(claim, pass.cluster))
      await pass.patchClaim(claim, { annotations: keptMarks(pass) });
  }
  await pass.patchMetadata({ finalizers: finalizers.filter((each) => each !== FINALIZER) });
}

function keptMarks({ cluster }: Pass): Record<string, string> {
  return {
    // Keeps a consent that was given to this cluster's creation from covering the next one.
    [claimAnnotations.leftBy]: cluster.metadata.uid,
    [claimAnnotations.cascadeDelete]: 'false',
  };
}

async function deleteOrKeep(pass: Pass, claim: Claim, intent: Intent): Promise<void> {
  if (goesWithCluster(claim, intent, pass.cluster)) await pass.deleteClaim(claim);
  // A server may have run on it unseen, so a later cluster must not initialise it.
  else if (claimState(claim) === 'new' && claim.spec?.volumeName)
    await markInitialized(pass, claim, keptMarks(pass));
  else await pass.patchClaim(claim, { annotations: keptMarks(pass) });
}

function statefulSetOf({ cluster: { metadata } }: Pass, pod: string): string {
  return names.statefulSet(metadata.name, parsePodName(metadata.name, pod)?.rack ?? 0);
}

/** Also those that only pods or claims tell of, since the cache lacks one that is taken over. */
async function liveStatefulSets(pass: Pass, { statefulSets, pods, claims }: Inventory) {
  const { namespace } = pass.cluster.metadata;
  const known = new Set([
    ...[...statefulSets.values()].map(({ metadata }) => metadata.name),
    ...[...pods.keys(), ...claims.map(podNameOf)].map((pod) => statefulSetOf(pass, pod)),
  ]);
  const { kube } = pass.context;
  const reads = [...known].map((name) => kube.get(kinds.statefulSet, { namespace, name }));
  return (await Promise.all(reads)).filter((set) => set !== undefined);
}

/** Kubernetes then takes the owner off every child, and the pods are no longer Gantry's to stop. */
async function isOrphaning(
  { context, cluster, status }: Pass,
  sets: StatefulSet[],
): Promise<boolean> {
  // A cluster that never had children has only found its pods.
  if (sets.length === 0 && !status.childrenSource && !status.appliedSpec) return true;
  const { name, namespace } = cluster.metadata;
  // It tells of an orphaning while a replaced StatefulSet is away.
  const service = await context.kube.get(kinds.service, {
    namespace,
    name: names.headlessService(name),
  });
  return [service, ...sets].some(
    (child) => child && isOwned(child, cluster) && !child.metadata.ownerReferences?.length,
  );
}
