import { digest } from '../json';
import type { ResolvedCluster } from '../resolve/types';
import { claimsOf, type ObservedCluster } from './observed';
import { isRolloutRestart } from './rollout-restart';

// An id is a digest of the change, followed by a shorter one for each namespace at risk. So it
// still covers the change as its risks shrink, and does not once another namespace is among them.

const CHANGE_LENGTH = 16;
const NAMESPACE_LENGTH = 6;

/** The id for this loss. A consent that covers it is that id, so a rollout keeps the one it began with. */
export function consentId(
  desired: ResolvedCluster,
  observed: ObservedCluster,
  namespaces: string[],
): string {
  const parts = namespaces.map((name) => digest(name).slice(0, NAMESPACE_LENGTH));
  const id = changeId(desired, observed) + parts.sort().join('');
  return observed.consent !== undefined && covers(observed.consent, id) ? observed.consent : id;
}

export function isSameChange(a: string, b: string): boolean {
  return a.slice(0, CHANGE_LENGTH) === b.slice(0, CHANGE_LENGTH);
}

/** Whether `consent` was given to the same change as `id`, and to each of its namespaces. */
export function covers(consent: string, id: string): boolean {
  const given = namespaceParts(consent);
  return isSameChange(consent, id) && namespaceParts(id).every((part) => given.includes(part));
}

function namespaceParts(id: string): string[] {
  return id.slice(CHANGE_LENGTH).match(new RegExp(`.{1,${NAMESPACE_LENGTH}}`, 'g')) ?? [];
}

/**
 * The same from before the change is stored until it is done, and never again afterwards: it
 * covers where the cluster goes, and the last generation that was carried out.
 */
function changeId(desired: ResolvedCluster, observed: ObservedCluster): string {
  const replaced = observed.replacePod && claimsOf(observed, observed.replacePod);
  return digest([
    identity(desired, observed),
    observed.completedGeneration,
    desired.image,
    desired.racks.map((rack) => [
      rack.id,
      rack.size,
      rack.revision,
      rack.configHash,
      rack.podSpecHash,
    ]),
    desired.racks.map((rack) => rack.storage.deleteLocalStorageOnRestart ?? false),
    desired.spec.k8sNodeBlockList ?? [],
    desired.spec.operations?.map(({ id, kind, podList = [] }) => [id, kind, podList]) ?? [],
    [observed.replacePod, replaced && replaced.map((claim) => claim.uid).sort()],
    ...[observed.operation?.id].filter(isRolloutRestart),
  ]).slice(0, CHANGE_LENGTH);
}

/** A creation over kept claims is planned before it has a UID, so it goes by whose they were. */
function identity(desired: ResolvedCluster, { completedGeneration, claims }: ObservedCluster) {
  if (completedGeneration > 0 || claims.length === 0) return desired.uid;
  const earlier = new Set(claims.flatMap((claim) => claim.leftBy ?? []));
  return [desired.namespace, desired.name, [...earlier].sort()];
}
