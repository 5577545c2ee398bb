import { kinds } from '@/clients/kubernetes';
import { claimAnnotations, containers, names, parsePodName, podAnnotations } from '@/model/names';
import { claimsOf, type ObservedClaim } from '@/model/plan/observed';
import type { ResolvedCluster, WipeMethod } from '@/model/resolve/types';
import type { Look, Sight } from '../look';
import { asClaimOf } from '../observe/hand-made-claims';
import { annotation, claimState, listIn, observeClaim } from '../observe/pod-facts';
import type { Pass } from '../pass-state';
import type { Claim, Pod } from '../store';

// Safety rule 6. A pod that may have a volume to clear waits for Gantry twice: to be told what to
// clear, and until that is recorded. So no server has ever run on a volume that is cleared again.

const DONE = 'done';
/** The least that is done to a stale volume, whatever its `wipeMethod`. */
const DELETE_RECORDS = 'deleteRecords';
const INITIALIZED = { annotations: { [claimAnnotations.state]: 'initialized' } };

function volumesOf(cluster: ResolvedCluster, pod: string) {
  const rack = cluster.racks.find(({ id }) => id === parsePodName(cluster.name, pod)?.rack);
  return rack?.storage.volumes.filter(({ source }) => source.persistentVolume) ?? [];
}

/** How a claim must be cleared before its next use, if at all. */
function pendingMethod(
  cluster: ResolvedCluster,
  { pod, volume, state }: Pick<ObservedClaim, 'pod' | 'volume' | 'state'>,
): WipeMethod | typeof DELETE_RECORDS | undefined {
  const spec = volumesOf(cluster, pod).find(({ name }) => name === volume);
  if (!spec || state === 'initialized') return undefined;
  if (state === 'new') return spec.initMethod === 'none' ? undefined : spec.initMethod;
  return spec.wipeMethod === 'none' ? DELETE_RECORDS : spec.wipeMethod;
}

/** The pods whose next start must wait for Gantry. All others can start while it is away. */
export function podsToAwait({ plan, observed }: Look, pods: string[]): string[] {
  return pods.filter((pod) =>
    volumesOf(plan.target, pod).some(({ name: volume }) => {
      const claim = claimsOf(observed, pod).find((each) => each.volume === volume);
      const replaced = plan.steps.some(
        (step) =>
          step.action === 'NewVolume' && step.pods.includes(pod) && step.volumes?.includes(volume),
      );
      const state = !claim || claim.deleting || replaced ? 'new' : claim.state;
      return pendingMethod(plan.target, { pod, volume, state });
    }),
  );
}

/** Whether the pod has yet to be let past its volumes. */
export function awaitsVolumes(pod: Pod): boolean {
  return (
    listIn(annotation(pod, podAnnotations.awaitVolumes)).includes(pod.metadata.name) &&
    annotation(pod, podAnnotations.prepareVolumes) !== DONE
  );
}

export async function prepareVolumes(pass: Pass, { desired, members }: Sight): Promise<void> {
  for (const { object: pod, state } of members) {
    if (!pod?.spec?.nodeName || state === 'stopping' || !awaitsVolumes(pod)) continue;
    const order = annotation(pod, podAnnotations.prepareVolumes);
    if (order === undefined) await giveOrder(pass, desired, pod);
    else if (hasPrepared(pod)) await recordPrepared(pass, pod, order);
  }
}

function hasPrepared(pod: Pod): boolean {
  const init = pod.status?.initContainerStatuses?.find(({ name }) => name === containers.init);
  return init?.state?.terminated?.exitCode === 0;
}

/** From the API server: a volume is never cleared on the word of a cache. */
async function readClaim(
  { context }: Pass,
  { metadata: { namespace, name } }: Pod,
  volume: string,
) {
  const claim = await context.kube.get(kinds.persistentVolumeClaim, {
    namespace,
    name: names.claim(volume, name),
  });
  return claim && asClaimOf(volume, claim);
}

async function giveOrder(pass: Pass, desired: ResolvedCluster, pod: Pod): Promise<void> {
  const orders = [];
  for (const { name: volume } of pod.spec?.volumes ?? []) {
    const claim = await readClaim(pass, pod, volume);
    if (!claim) continue;
    const method = pendingMethod(desired, observeClaim(claim));
    if (!method) continue;
    if (claimState(claim) === 'dirty' || (await wasCreatedEmpty(pass, claim))) {
      orders.push(`${volume}:${method}`);
    } else {
      await pass.patchClaim(claim, INITIALIZED);
      const message = `${claim.metadata.name} got the volume ${claim.spec?.volumeName}, which existed before and may hold data, so its initMethod was not run`;
      pass.event({ reason: 'VolumeKept', message, warning: true });
    }
  }
  await pass.annotatePod(pod, { [podAnnotations.prepareVolumes]: orders.join(',') || DONE });
}

/** Provisioners name a volume after its claim's UID. One made by hand has to say that it is empty. */
export function isProvisioned(claim: Claim): boolean {
  return claim.spec?.volumeName?.includes(claim.metadata.uid) === true && !claim.spec.dataSource;
}

async function wasCreatedEmpty(pass: Pass, claim: Claim): Promise<boolean> {
  return isProvisioned(claim) || (await volumeMarkedNew(pass, claim)) !== undefined;
}

async function volumeMarkedNew({ context }: Pass, { spec }: Claim) {
  if (!spec?.volumeName) return undefined;
  const volume = await context.kube.get(kinds.persistentVolume, { name: spec.volumeName });
  return volume?.metadata.annotations?.[claimAnnotations.state] === 'new' ? volume : undefined;
}

/** Records that a claim, and a hand-made volume behind it, will never be initialised again. */
export async function markInitialized(pass: Pass, claim: Claim, annotations: object = {}) {
  const volume = isProvisioned(claim) ? undefined : await volumeMarkedNew(pass, claim);
  if (volume) {
    await pass.context.kube.patch(kinds.persistentVolume, volume.metadata, {
      metadata: INITIALIZED,
    });
  }
  await pass.patchClaim(claim, { annotations: { ...annotations, ...INITIALIZED.annotations } });
}

async function recordPrepared(pass: Pass, pod: Pod, order: string): Promise<void> {
  for (const [volume = '', method] of listIn(order).map((item) => item.split(':'))) {
    const claim = await readClaim(pass, pod, volume);
    if (!claim || claimState(claim) === 'initialized') continue;
    await markInitialized(pass, claim, {
      [claimAnnotations.holds]: null,
      [claimAnnotations.deletes]: null,
    });
    const reason = claimState(claim) === 'dirty' ? 'VolumeWiped' : 'VolumeInitialized';
    pass.event({ reason, message: `${claim.metadata.name}: ran ${method}` });
  }
  await pass.annotatePod(pod, { [podAnnotations.prepareVolumes]: DONE });
}
