import type { Copies } from '@/model/api/copies';
import { claimAnnotations, names, parsePodName, podAnnotations } from '@/model/names';
import { footprintOf } from '@/model/plan/footprint';
import { namespacesOn } from '@/model/plan/pod-change';
import { pruneProtection } from '@/model/prune-protection';
import { volumeKey } from '@/model/resolve/storage';
import type { ResolvedCluster, ResolvedVolume } from '@/model/resolve/types';
import type { Intent } from '../intent';
import { memberNamed, type Sight } from '../look';
import { isHandMade } from '../observe/hand-made-claims';
import { podNameOf, volumeOf } from '../observe/inventory';
import type { Member } from '../observe/observe';
import { annotation, claimState, listIn } from '../observe/pod-facts';
import type { Pass } from '../pass-state';
import type { Claim, Cluster } from '../store';
import { metadataChanges, outgoingRacks, type Changes } from './spec-metadata';
import { removeDroppedFiles } from './dropped-files';
import { awaitsVolumes, isProvisioned, markInitialized } from './volume-preparation';

type Marks = Record<string, string>;

function volumeSpecOf(cluster: ResolvedCluster, claim: Claim): ResolvedVolume | undefined {
  const rack = parsePodName(cluster.name, podNameOf(claim))?.rack;
  return cluster.racks
    .find(({ id }) => id === rack)
    ?.storage.volumes.find(({ name }) => name === volumeOf(claim));
}

/** The spec decides where it still has the volume; otherwise what it last said of the claim. */
export function cascades(claim: Claim, desired: ResolvedCluster | undefined): boolean {
  if (isHandMade(claim)) return false;
  const spec = desired && volumeSpecOf(desired, claim);
  return spec?.cascadeDelete ?? annotation(claim, claimAnnotations.cascadeDelete) === 'true';
}

/**
 * A spec that is held may save a claim but not doom it. One that is refused dooms none, since what
 * it says is unknown, and nor does one that has yet to run on a kept claim.
 */
export function goesWithCluster(
  claim: Claim,
  { desired, refusal }: Omit<Intent, 'warnings'>,
  {
    metadata,
    status: { dataLoss, completedGeneration } = {},
  }: Pick<Cluster, 'metadata' | 'status'>,
): boolean {
  // Only a deletion that Gantry saw through leaves the annotation.
  const isKept =
    annotation(claim, claimAnnotations.leftBy) !== undefined ||
    Date.parse(claim.metadata.creationTimestamp) < Date.parse(metadata.creationTimestamp);
  if (refusal || (isKept && completedGeneration === undefined)) return false;
  return cascades(claim, desired) && (dataLoss?.accepted !== false || cascades(claim, undefined));
}

/** A value for each namespace that a claim holds, as its annotations store them. */
function byNamespace(holds: string[], valueOf: (namespace: string) => unknown): string {
  return JSON.stringify(Object.fromEntries(holds.map((name) => [name, valueOf(name)])));
}

function specMetadata(pass: Pass, { desired }: Sight, claim: Claim, spec?: ResolvedVolume) {
  if (!spec) return { labels: {}, annotations: {} };
  const rack = parsePodName(desired.name, podNameOf(claim))?.rack ?? 0;
  const earlier = outgoingRacks(pass.cluster, desired, rack).map(
    ({ storage }) =>
      storage.volumes.find(({ name }) => name === spec.name)?.source.persistentVolume?.metadata,
  );
  return metadataChanges(claim.metadata, spec.source.persistentVolume?.metadata, earlier);
}

/** Keeps on each claim what it holds and, while `acting`, what the spec says of it. */
export async function keepClaims(pass: Pass, sight: Sight, acting: boolean): Promise<void> {
  pass.status.volumeClasses = volumeClasses(sight);
  for (const claim of sight.inventory.claims) {
    if (claim.metadata.deletionTimestamp) continue;
    const member = memberNamed(sight, podNameOf(claim));
    if (acting && isStray(claim, sight, pass.cluster)) {
      await pass.deleteClaim(claim);
      continue;
    }
    const spec = acting ? volumeSpecOf(sight.desired, claim) : undefined;
    const fromSpec = specMetadata(pass, sight, claim, spec);
    // A write now would conflict with those that bind or prepare it, and delay its pod. Only a
    // removal cannot wait, since the spec that tells of it is about to be forgotten.
    if (!claim.spec?.volumeName || (member?.object && awaitsVolumes(member.object))) {
      const values = [...Object.values(fromSpec.labels), ...Object.values(fromSpec.annotations)];
      if (values.includes(null)) await pass.patchClaim(claim, fromSpec);
      continue;
    }
    const remaining = Object.entries({ ...claim.metadata.annotations, ...fromSpec.annotations });
    const protection = pruneProtection(
      Object.fromEntries(
        remaining.flatMap(([key, value]) => (value === null ? [] : [[key, value]])),
      ),
    );
    const isSettled = member && !isStillInHand(pass, member);
    // While the claim still says where they are.
    if (isSettled) await removeDroppedFiles(pass, sight, claim);
    const own = {
      ...(spec && {
        [claimAnnotations.cascadeDelete]: String(goesWithCluster(claim, sight, pass.cluster)),
      }),
      ...(isSettled && usage(claim, member, pass.status.copies)),
    };
    const actual = claim.metadata.annotations ?? {};
    const annotations: Changes = Object.fromEntries([
      ...Object.entries({ ...fromSpec.annotations, ...protection }).filter(
        ([key, value]) => actual[key] !== value,
      ),
      ...Object.entries(own).filter(([key, value]) => (actual[key] ?? '') !== value),
    ]);
    const { labels } = fromSpec;
    const isPast = member && isPastInit(claim, member, sight);
    if (isPast) await markInitialized(pass, claim, annotations);
    if (Object.keys({ ...labels, ...(!isPast && annotations) }).length > 0) {
      await pass.patchClaim(claim, { labels, annotations });
    }
  }
}

/** While a rollout swaps a volume, the StatefulSet makes claims of both for every pod. */
function isStray(claim: Claim, { desired, members }: Sight, { metadata }: Cluster): boolean {
  const rack = parsePodName(desired.name, podNameOf(claim))?.rack;
  const pods = members.filter((member) => member.rack === rack);
  const lacksVolume = ({ object }: Member) =>
    object?.spec?.volumes?.every(({ name }) => name !== volumeOf(claim));
  return (
    claimState(claim) === 'new' &&
    // An earlier cluster's server may have run on it unseen.
    Date.parse(claim.metadata.creationTimestamp) > Date.parse(metadata.creationTimestamp) &&
    (!claim.spec?.volumeName || isProvisioned(claim)) &&
    desired.racks.some(({ id }) => id === rack) &&
    !volumeSpecOf(desired, claim)?.source.persistentVolume &&
    pods.length > 0 &&
    pods.every(lacksVolume)
  );
}

/** For the validator, which sees no claim and must know when a default class is written out. */
function volumeClasses({ desired, inventory, members }: Sight): Marks | undefined {
  const entries = desired.racks.flatMap((rack) =>
    rack.storage.volumes.flatMap(({ name }) => {
      const used = members
        .filter((member) => member.rack === rack.id)
        .map((member) => names.claim(name, member.name));
      const classes = inventory.claims
        .filter(({ metadata }) => used.includes(metadata.name))
        .map(({ spec }) => spec?.storageClassName);
      const [only, ...others] = new Set(classes);
      return only && others.length === 0 ? [[volumeKey(rack.id, name), only] as const] : [];
    }),
  );
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

/** A new claim stays new only while every pod that could get it would wait for Gantry first. */
function isPastInit(claim: Claim, { name, rack, object }: Member, { inventory }: Sight): boolean {
  if (claimState(claim) !== 'new') return false;
  if (object?.spec?.nodeName && !object.metadata.deletionTimestamp) {
    return object.spec.volumes?.some((volume) => volume.name === volumeOf(claim)) === true;
  }
  const template = inventory.statefulSets.get(rack)?.spec?.template.metadata?.annotations;
  return (
    !object &&
    template !== undefined &&
    !listIn(template[podAnnotations.awaitVolumes]).includes(name)
  );
}

/** The pass that lets a pod go may report Completed, and by then its claims must be up to date. */
function isStillInHand({ status }: Pass, { name, inHand }: Member): boolean {
  return inHand && status.podsInHand?.some(({ pod }) => pod === name) === true;
}

function usage(claim: Claim, { name: pod, server, contents }: Member, copies: Copies = {}): Marks {
  if (!server || !contents) return {};
  const holds = namespacesOn(volumeOf(claim), contents.config, contents.mounts).sort();
  if (holds.length === 0) {
    const takenOut = Boolean(annotation(claim, claimAnnotations.holds));
    return takenOut ? { [claimAnnotations.holds]: '', [claimAnnotations.state]: 'dirty' } : {};
  }
  // Its pod came back through its StatefulSet, with no step that could have wiped it first.
  const reused = claimState(claim) === 'dirty';
  const copiesOf = (name: string) => server.namespaces[name]?.effectiveReplicationFactor || 1;
  return {
    [claimAnnotations.holds]: holds.join(),
    [claimAnnotations.deletes]: holds.filter((name) => copies[name]?.pods[pod]?.deletes).join(),
    [claimAnnotations.footprints]: byNamespace(holds, (name) => footprintOf(name, contents)),
    ...(server.stableKey && { [claimAnnotations.copies]: byNamespace(holds, copiesOf) }),
    ...(reused && { [claimAnnotations.state]: 'initialized' }),
  };
}
