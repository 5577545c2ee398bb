import { isApiError } from '@/clients/kubernetes';
import { INSTALL_CRDS_COMMAND } from '@/model/crds/install-command';
import { lacksCrd } from '../services/health';
import type { Services } from '../services/services';
import { Refusal } from './refusal';
import type { Route } from './route';

function cacheBehind({ path }: Route, { store }: Services) {
  if (path.includes('/templates')) return store.templates;
  return path.includes('/clusters') || path === '/plan' ? store.clusters : undefined;
}

/** Without its CRD, a route would answer with an empty list or with Kubernetes's bare 404. */
export async function withCrd<T>(route: Route, services: Services, handle: () => T): Promise<T> {
  const cache = cacheBehind(route, services);
  if (!cache) return handle();
  const assertServed = async () => {
    if (await services.kube.serves(cache.kind)) return;
    throw new Refusal(
      'crd-missing',
      `Kubernetes has no CRD for ${cache.kind.kind}. To install it, run: ${INSTALL_CRDS_COMMAND}`,
    );
  };
  if (lacksCrd(cache.health)) await assertServed();
  try {
    return await handle();
  } catch (error) {
    // The watch takes a moment to notice.
    if (isApiError(error, 404)) await assertServed();
    throw error;
  }
}
