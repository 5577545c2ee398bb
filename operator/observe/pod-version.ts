import type { V1PodTemplateSpec } from '@/clients/kubernetes';
import type { Problem } from '@/model/api/status';
import { claimAnnotations, labels, podAnnotations } from '@/model/names';
import { rolloutId, type PodVersion } from '@/model/plan/pod-version';
import type { ResolvedCluster } from '@/model/resolve/types';
import { millisSince } from '../clock';
import type { Pod } from '../store';
import { annotation, parseConfig } from './pod-facts';

/** How long a pod that came back as it was may take to start, before the spec is tried on it. */
const PATIENCE_MS: Partial<Record<Problem['kind'], number>> = {
  Starting: 600_000,
  Unschedulable: 120_000,
  VolumeStranded: 120_000,
  UnboundVolume: 120_000,
};

export function versionIn(template: V1PodTemplateSpec | undefined): PodVersion | undefined {
  const text = (key: string) => template?.metadata?.annotations?.[key] ?? '';
  const config = parseConfig(text(podAnnotations.config));
  return (
    config && {
      config,
      image: text(podAnnotations.image),
      podSpecHash: text(podAnnotations.podSpecHash),
      revision: text(claimAnnotations.revision),
    }
  );
}

/** Whether the pod came back as it was in this rollout, and only needs time to start. */
export function awaitsTurn(desired: ResolvedCluster, pod?: Pod, problem?: Problem): boolean {
  const rollout = annotation(pod, podAnnotations.awaitsTurn);
  if (!pod || !problem || rollout === undefined) return false;
  return (
    rollout === rolloutId(desired, Number(pod.metadata.labels?.[labels.rack])) &&
    millisSince(pod.metadata.creationTimestamp) < (PATIENCE_MS[problem.kind] ?? 0)
  );
}
