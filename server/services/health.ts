import { isApiError, type CacheHealth } from '@/clients/kubernetes';
import type { Health } from '@/model/rest/session';
import type { Dependencies } from './services';

/** Only a kind whose CRD is gone cannot be found by a watch. */
export function lacksCrd(health: CacheHealth): boolean {
  return !health.healthy && isApiError(health.error, 404);
}

function staleCause({ store, isCutOff }: Dependencies): Health['cause'] {
  const { health } = store;
  if (isCutOff()) return 'unreachable';
  if (health.healthy) return undefined;
  if (lacksCrd(health)) return 'crd-missing';
  return isApiError(health.error, 401, 403) ? 'refused' : 'unreachable';
}

export function healthOf(dependencies: Dependencies): Health {
  const cause = staleCause(dependencies);
  return { stale: cause !== undefined, cause, operatorRunning: dependencies.operatorRunning() };
}
