import { isRedundant } from '../copies/count';
import { sameJson } from '../json';
import type { ResolvedCluster } from '../resolve/types';
import { dataMounts, findsRecords, footprintOf, type Footprint, type Setup } from './footprint';
import { isLeaving } from './gate';
import { describeFootprint } from './kept-volumes';
import { claimsOf, type ObservedClaim, type ObservedCluster, type ObservedPod } from './observed';
import { desiredFactors } from './replication';
import { dropped, lastCopyLost, type Risk } from './risks';
import type { Roster } from './roster';

// A pod can start on a new spec with no step that stops it. Its volumes are then all there is to judge.

interface Stored {
  namespace: string;
  volume: string;
  /** Unknown on a claim that was last used under an older Gantry. */
  footprint?: Footprint;
}

/** Whether no step can bring the pod to the spec, so that it gets there through its StatefulSet. */
export function takesTemplate(pod: ObservedPod): boolean {
  return isLeaving(pod) || !pod.contents;
}

/** What writing the spec to the StatefulSets would destroy, once these pods come back on it. */
export function returningRisks(
  roster: Roster,
  target: ResolvedCluster,
  observed: ObservedCluster,
): Risk[] {
  const away = observed.pods.filter(takesTemplate).map(({ name }) => name);
  return observed.pods.filter(takesTemplate).flatMap((pod) => {
    const rack = roster.rack(pod.rack);
    if (!rack) return [];
    return storedBy(pod, observed).flatMap((stored) => {
      const { namespace } = stored;
      const next = footprintOf(namespace, rack);
      // This was judged when it was written, and holding it now would not take it back.
      if (pod.template && sameJson(footprintOf(namespace, pod.template), next)) return [];
      if (!desiredFactors(target).has(namespace)) return dropped(namespace);
      if (!isGivenUp(stored, rack)) return pod.template ? [] : tighterLimit(stored, rack, observed);
      if (pod.joined && isRedundant(namespace, away, observed)) return [];
      return lastCopyLost(namespace, `Changing the storage of ${pod.name}`, roster.configs);
    });
  });
}

/** What a new pod would destroy on claims that an earlier cluster left. No other pod has their records. */
export function keptClaimRisks(pod: string, setup: Setup, observed: ObservedCluster): Risk[] {
  return onClaims(pod, observed).flatMap((stored): Risk | Risk[] => {
    if (!isGivenUp(stored, setup)) return tighterLimit(stored, setup, observed);
    const { namespace, volume, footprint } = stored;
    const had = footprint ? ` (${describeFootprint(footprint)})` : '';
    return {
      namespace,
      kind: 'Lost',
      message: `The kept volume ${volume} of ${pod} has records of Aerospike namespace ${namespace}, which this spec drops.`,
      remedy: `Give the namespace the storage that it had${had}, or choose another cluster name.`,
    };
  });
}

/** Kept files must be loaded, with what was deleted from them then, or from the others since. */
export function keptDeletes(pod: string, observed: ObservedCluster): Risk[] {
  const isDeletedSince = (namespace: string) =>
    Object.values(observed.copies[namespace]?.pods ?? {}).some(({ deletes }) => deletes);
  return claimsOf(observed, pod)
    .filter((claim) => isKept(claim) && claim.leftBy !== undefined)
    .flatMap(({ volume, holds, deletes }) =>
      holds
        .filter((namespace) => deletes.includes(namespace) || isDeletedSince(namespace))
        .filter((namespace) => observed.copies[namespace]?.pods[pod]?.run === undefined)
        .map((namespace) => ({
          namespace,
          kind: 'Returned' as const,
          message: `Starting ${pod} on its kept volume ${volume} brings deleted records of Aerospike namespace ${namespace} back, because its files may have the only copy of others.`,
          remedy:
            'Delete the claim if its records are not wanted, or set storage.onRestart to Keep.',
        })),
    );
}

/** With no server to say how full the kept claims are, none may get a larger share than it had. */
export function largerShares(target: ResolvedCluster, observed: ObservedCluster): Risk[] {
  if (hasRun(observed)) return [];
  return [...desiredFactors(target)].flatMap(([namespace, factor]) => {
    const kept = observed.claims.filter(
      (claim) => isKept(claim) && claim.holds.includes(namespace),
    );
    const servers = new Set(kept.map(({ pod }) => pod)).size;
    const copies = Math.max(0, ...kept.map((claim) => claim.copies?.[namespace] ?? 0));
    if (copies === 0 || Math.min(1, factor / target.size) <= copies / servers) return [];
    return {
      namespace,
      kind: 'Evicted',
      message: `Each server would hold more of Aerospike namespace ${namespace} than its kept volume did, and no server runs to say whether that fits.`,
      remedy: `Start with ${servers} pods and a replication-factor of ${copies}, and change that once the servers run.`,
    };
  });
}

function hasRun({ pods }: ObservedCluster): boolean {
  return pods.some((pod) => pod.joined && (pod.contents ?? pod.template));
}

/** A dirty claim was given up already, and so was one that is being deleted. */
function isKept({ state, deleting }: ObservedClaim): boolean {
  return state !== 'dirty' && !deleting;
}

function onClaims(pod: string, observed: ObservedCluster): Stored[] {
  return claimsOf(observed, pod)
    .filter(isKept)
    .flatMap(({ volume, holds, footprints }) =>
      holds.map((namespace) => ({ namespace, volume, footprint: footprints?.[namespace] })),
    );
}

/** The records that outlive the pod. Those in memory or in an `emptyDir` go with it whatever follows. */
function storedBy(pod: ObservedPod, observed: ObservedCluster): Stored[] {
  const claimed = onClaims(pod.name, observed);
  const last = pod.contents ?? pod.template;
  if (!last) return claimed;
  const onHost = Object.keys(pod.joined ? last.config.namespaces : {}).flatMap((namespace) =>
    dataMounts(namespace, last)
      .filter(({ source }) => source === 'hostPath')
      .map(({ volume }): Stored => ({ namespace, volume })),
  );
  return [...claimed, ...onHost].map((stored) => ({
    ...stored,
    footprint: stored.footprint ?? footprintOf(stored.namespace, last),
  }));
}

function isGivenUp({ namespace, volume, footprint }: Stored, setup: Setup): boolean {
  const next = footprintOf(namespace, setup);
  if (!next || !dataMounts(namespace, setup).some((mount) => mount.volume === volume)) return true;
  if (!footprint) return false;
  return !findsRecords(footprint, next) || (next.startsEmpty && !footprint.startsEmpty);
}

/** With no pod to compare with, only the claim can tell that a limit was lowered. */
function tighterLimit(
  { namespace, footprint }: Stored,
  setup: Setup,
  observed: ObservedCluster,
): Risk[] {
  const percent = footprintOf(namespace, setup)?.fullAtPercent ?? 100;
  if (hasRun(observed) || !footprint || percent >= footprint.fullAtPercent) return [];
  return [
    {
      namespace,
      kind: 'Evicted',
      message: `Aerospike namespace ${namespace} would evict records or stop writes at ${percent}% full instead of ${footprint.fullAtPercent}%, and no server runs to say how full its volumes are.`,
      remedy: 'Start with the old limit, and lower it once the servers run.',
    },
  ];
}
