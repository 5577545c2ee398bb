import { z } from 'zod';
import { openApiDocument } from '../openapi';
import { route, type Route } from '../route';
import { actionRoutes } from './actions';
import { clusterRoutes } from './clusters';
import { manifestRoutes } from './manifests';
import { sessionRoutes } from './session';
import { templateRoutes } from './templates';
import { viewRoutes } from './views';

let document: ReturnType<typeof openApiDocument> | undefined;

/** The one source of dispatch, rights and the OpenAPI document. */
export const routes: Route[] = [
  ...clusterRoutes,
  ...actionRoutes,
  ...viewRoutes,
  ...manifestRoutes,
  ...templateRoutes,
  ...sessionRoutes,
  route({
    id: 'getOpenApi',
    method: 'GET',
    path: '/openapi.json',
    summary: 'Describe this API in OpenAPI 3.1',
    access: 'public',
    answer: { status: 200, schema: z.looseObject({}) },
    handle: ({ services }) => (document ??= openApiDocument(routes, services.settings.version)),
  }),
];
