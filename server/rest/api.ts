import { API_ROOT } from '@/model/rest/paths';
import { guardRequest } from '../auth/guard';
import type { Site } from '../http';
import { createServices, type Dependencies } from '../services/services';
import { createDispatcher } from './dispatch';
import { createListener } from './listener';
import { routes } from './routes';

interface Api {
  /** The routes under their root and the pages everywhere else, behind one guard. */
  site: Site;
  /** Ends the event streams, which would otherwise keep the server from draining. */
  close: () => void;
}

export function createApi(dependencies: Dependencies, pages: Site): Api {
  const services = createServices(dependencies);
  const rest = createListener(createDispatcher(routes, services), dependencies.log);
  return {
    site: async (request, response) => {
      if (!guardRequest(dependencies.settings.auth, request, response)) return;
      await (request.url?.startsWith(`${API_ROOT}/`) ? rest : pages)(request, response);
    },
    close: () => services.events.close(),
  };
}
