import { isApiError } from '@/clients/kubernetes';
import type { Problem } from '@/model/api/status';
import { Blocked, type Pass } from './pass-state';
import { ControlError } from './steps/pod-control';
import type { Wait } from './steps/wait';
import { Replacing } from './upkeep/orphaning';

const MAX_CAUSE_LENGTH = 1000;
const CONFLICT_PATIENCE_MS = 5000;

/** Whether something only changed under the reconcile, which the cache will show in a moment. */
export function isPassingConflict({ memory }: Pass, error: unknown): boolean {
  if (!isApiError(error, 404, 409)) return false;
  memory.conflictsSince ??= performance.now();
  return performance.now() - memory.conflictsSince < CONFLICT_PATIENCE_MS;
}

export function problemOf(pass: Pass, error: unknown): Problem {
  if (error instanceof Blocked) return error.problem;
  if (error instanceof Replacing) return { kind: 'Starting', message: error.message };
  if (error instanceof ControlError) return { kind: 'Silent', message: error.message };
  if (isApiError(error, 403)) return { kind: 'Refused', message: error.message };
  pass.failure = error;
  const cause = error instanceof Error ? error.message : String(error);
  const message = `Gantry could not reconcile the cluster: ${cause.slice(0, MAX_CAUSE_LENGTH)}`;
  return { kind: 'ReconcileError', message };
}

/** Turns a failure into the reason for a wait, so that the reconcile still observes and reports. */
export async function attempt(pass: Pass, work: () => Promise<Wait | void>): Promise<Wait> {
  try {
    return (await work()) ?? undefined;
  } catch (error) {
    if (isPassingConflict(pass, error)) throw error;
    return problemOf(pass, error);
  }
}
