import type { Problem } from '@/model/api/status';
import { judge } from '@/model/plan/gate';
import type { ObservedPod } from '@/model/plan/observed';
import { memberNamed, type Sight } from '../look';

/** Why a step was not taken, or nothing if it was. */
export type Wait = Problem | undefined;

export const LOOK_AGAIN = { kind: 'Migrating', message: 'the cluster changed just now' } as const;

export function waitForPod(sight: Sight, pod: string): Problem {
  return (
    memberNamed(sight, pod)?.problem ?? { kind: 'Starting', pod, message: `${pod} is not ready` }
  );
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
    return problems.find(({ kind }) => !PASSING.includes(kind)) ?? waitForPod(sight, verdict.pod);
  }
  const { cause, pod, message } = verdict;
  return cause === 'split'
    ? { kind: 'SplitCluster', pod, message }
    : { kind: 'Migrating', message };
}

/** Problems that time alone usually cures. */
export const PASSING: Problem['kind'][] = ['Missing', 'Starting', 'Stopping', 'Migrating'];
