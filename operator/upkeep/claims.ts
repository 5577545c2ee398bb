import type { Copies } from '@/model/api/copies';
import { claimAnnotations, parsePodName, podAnnotations } from '@/model/names';
import { footprintOf } from '@/model/plan/footprint';
import { namespacesOn } from '@/model/plan/pod-change';
import { pruneProtection } from '@/model/prune-protection';
import type { ResolvedCluster, ResolvedVolume } from '@/model/resolve/types';
import type { Intent } from '../intent';
import { memberNamed, type Sight } from '../look';
import { isHandMade } from '../observe/hand-made-claims';
import { podNameOf, volumeOf } from '../observe/inventory';
import type { Member } from '../observe/observe';
import { annotation, claimState, listIn } from '../observe/pod-facts';
import type { Pass } from '../pass-state';
import type { Claim, Cluster } from '../store';
import { awaitsVolumes, markInitialized } from './volume-preparation';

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

/** Keeps on each claim what it holds and, while `acting`, what the spec says of it. */
export async function keepClaims(pass: Pass, sight: Sight, acting: boolean): Promise<void> {
  for (const claim of sight.inventory.claims) {
    // A write now would conflict with those that bind it, and delay its pod.
    if (!claim.spec?.volumeName) continue;
    const member = memberNamed(sight, podNameOf(claim));
    // The preparation owns a claim until its pod is let past.
    if (claim.metadata.deletionTimestamp || (member?.object && awaitsVolumes(member.object)))
      continue;
    const spec = acting ? volumeSpecOf(sight.desired, claim) : undefined;
    const wanted = spec?.source.persistentVolume?.metadata;
    const labels = differing(wanted?.labels, claim.metadata.labels);
    const annotations = differing(
      {
        ...wanted?.annotations,
        ...pruneProtection({ ...claim.metadata.annotations, ...wanted?.annotations }),
        ...(spec && {
          [claimAnnotations.cascadeDelete]: String(goesWithCluster(claim, sight, pass.cluster)),
        }),
        ...(member && !isStillInHand(pass, member) && usage(claim, member, pass.status.copies)),
      },
      claim.metadata.annotations,
    );
    if (member && isPastInit(claim, member, sight)) await markInitialized(pass, claim, annotations);
    else if (labels ?? annotations) await pass.patchClaim(claim, { labels, annotations });
  }
}

function differing(wanted: Marks = {}, actual: Marks = {}): Marks | undefined {
  const changed = Object.entries(wanted).filter(([key, value]) => (actual[key] ?? '') !== value);
  return changed.length > 0 ? Object.fromEntries(changed) : undefined;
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
