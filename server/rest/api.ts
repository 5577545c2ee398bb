import type { IncomingMessage, ServerResponse } from 'node:http';
import { guardRequest } from '../auth/guard';
import { createServices, type Dependencies } from '../services/services';
import { createDispatcher } from './dispatch';
import { routes } from './routes';

interface Api {
  /** Comes before every page and route. False means that it has refused the request. */
  guard: (request: IncomingMessage, response: ServerResponse) => boolean;
  handle: (request: Request) => Promise<Response>;
  /** Ends the event streams, which would otherwise keep the server from draining. */
  close: () => void;
}

export function createApi(dependencies: Dependencies): Api {
  const services = createServices(dependencies);
  return {
    guard: (request, response) => guardRequest(dependencies.settings.auth, request, response),
    handle: createDispatcher(routes, services),
    close: () => services.events.close(),
  };
}
