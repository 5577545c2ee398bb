import { isApiError, kinds, type V1Pod, type V1StatefulSet } from '@/clients/kubernetes';
import { labels, podAnnotations } from '@/model/names';
import type { Look } from '../look';
import { Blocked, type Pass } from '../pass-state';

/** A StatefulSet makes a pod sooner than this, unless something is in its way. */
const OVERDUE_MS = 5000;

/** Only Kubernetes' own rules: a policy engine may judge Gantry's trial unlike the real pod. */
const REFUSALS = /is invalid|serviceaccount .* not found|no PriorityClass|violates PodSecurity/;

/** A quota may have room for a pod's replacement and none for one more. */
const QUOTA = /(exceeded|failed) quota/;

function trialPod({ metadata, spec }: V1StatefulSet): V1Pod {
  const claims = (spec?.volumeClaimTemplates ?? []).map((claim) => {
    const name = claim.metadata?.name ?? '';
    return { name, persistentVolumeClaim: { claimName: name } };
  });
  const { metadata: podMetadata, spec: podSpec } = spec?.template ?? {};
  return {
    metadata: { ...podMetadata, namespace: metadata?.namespace, name: `${metadata?.name}-trial` },
    spec: podSpec && { ...podSpec, volumes: [...claims, ...(podSpec.volumes ?? [])] },
  };
}

/** True once for each `OVERDUE_MS` that a rack lacks a pod, so a slow API server gets no extra load. */
function isOverdue({ memory }: Pass, rack: string, vacancy: boolean): boolean {
  const waiting = (memory.vacantSince ??= new Map<string, number>());
  const since = waiting.get(rack) ?? performance.now();
  const overdue = vacancy && performance.now() - since > OVERDUE_MS;
  if (vacancy && !overdue) waiting.set(rack, since);
  else waiting.delete(rack);
  return overdue;
}

/**
 * Kubernetes accepts a StatefulSet whose pods it will refuse. A dry run finds that out before a
 * serving pod is stopped for one, and says why a pod that should exist does not.
 */
export async function assertPodsAdmitted(pass: Pass, look: Look, set: V1StatefulSet) {
  const rack = set.metadata?.labels?.[labels.rack];
  const members = look.members.filter((member) => String(member.rack) === rack);
  const wanted = set.spec?.template.metadata?.annotations?.[podAnnotations.podSpecHash];
  const outdated = members.some(({ contents }) => contents && contents.podSpecHash !== wanted);
  const vacancy = members.some(({ object }) => !object);
  const overdue = isOverdue(pass, rack ?? '', vacancy);
  const refusedBefore = pass.cluster.status?.problem?.kind === 'Refused';
  // While a pod is in hand, the trial has been made, and a roll's passes must stay short.
  if (!overdue && !refusedBefore && (!outdated || pass.status.podsInHand)) return;

  try {
    await pass.context.kube.create(kinds.pod, trialPod(set), { dryRun: true });
  } catch (error) {
    if (!isApiError(error, 400, 403, 422)) throw error;
    if (!REFUSALS.test(error.message) && !(vacancy && QUOTA.test(error.message))) return;
    const message = `Kubernetes would refuse a new pod of ${set.metadata?.name}: ${error.message}`;
    throw new Blocked({ kind: 'Refused', message });
  }
}
