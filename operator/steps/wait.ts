import type { Problem } from '@/model/api/status';
import { isPassing } from '@/model/health/problems';
import { judge } from '@/model/plan/gate';
import type { ObservedPod } from '@/model/plan/observed';
import { memberNamed, type Sight } from '../look';
import { podProblem } from '../observe/pod-problem';

/** Why a step was not taken, or nothing if it was. */
export type Wait = Problem | undefined;

export const LOOK_AGAIN = { kind: 'Migrating', message: 'the cluster changed just now' } as const;

export function waitForPod(sight: Sight, pod: string): Problem {
  return (
    memberNamed(sight, pod)?.problem ?? { kind: 'Starting', pod, message: `${pod} is not ready` }
  );
}

/** Also for a pod that has lost its place, or that an earlier cluster of this name left behind. */
export function waitForStop(sight: Sight, pod: string): Problem {
  const { pods, onLostNodes } = sight.inventory;
  const object = pods.get(pod);
  if (!object || !onLostNodes.includes(pod)) {
    const circumstances = { name: pod, pod: object, claims: [], hostLost: false };
    const problem = object?.metadata.deletionTimestamp ? podProblem(circumstances) : undefined;
    return problem ?? { kind: 'Stopping', pod, message: `${pod} is stopping` };
  }
  const { metadata, spec } = object;
  const remedy = `kubectl -n ${metadata.namespace} delete pod ${pod} --force`;
  const message = `${pod} cannot finish stopping, because its Kubernetes node ${spec?.nodeName} is gone or not ready. If that machine is off, run ${remedy}`;
  return memberNamed(sight, pod)?.problem ?? { kind: 'NodeLost', pod, message };
}

/** Why these pods are not one stable cluster, or nothing if they are. */
export function instability(
  sight: Sight,
  expected: ObservedPod[],
  verdict = judge(expected),
): Wait {
  if (verdict.stable) return undefined;
  if (verdict.cause === 'pod') {
    // A pod that needs the user says more than one that only needs time.
    const problems = expected.flatMap((pod) => (pod.server ? [] : waitForPod(sight, pod.name)));
    return problems.find((problem) => !isPassing(problem)) ?? waitForPod(sight, verdict.pod);
  }
  const { cause, pod, message } = verdict;
  return cause === 'split'
    ? { kind: 'SplitCluster', pod, message }
    : { kind: 'Migrating', message };
}
