import type { z } from 'zod';
import { API_ROOT } from '@/model/rest/paths';
import type { Caller } from '../auth/caller';
import { tokenOf } from '../auth/credentials';
import type { Services } from '../services/services';
import { checked, readBody } from './body';
import { withCrd } from './crd-check';
import { noQuery } from './queries';
import { invalid, Refusal } from './refusal';
import { asRefusal, jsonResponse, problemResponse, warningHeaders } from './responses';
import type { Call, Route } from './route';

type Params = Record<string, string>;

export function createDispatcher(routes: Route[], services: Services) {
  const table = routes.map((route) => ({ route, pattern: patternOf(route.path) }));

  async function dispatch(request: Request): Promise<Response> {
    const url = new URL(request.url);
    const atPath = table.filter(({ pattern }) => pattern.test(url.pathname));
    const method = request.method === 'HEAD' ? 'GET' : request.method;
    const match = atPath.find(({ route }) => route.method === method);
    if (match) {
      const params = decoded(match.pattern.exec(url.pathname)?.groups ?? {});
      return run(match.route, { request, services, params, search: url.searchParams });
    }
    if (atPath.length === 0) {
      throw new Refusal('not-found', `No such route. ${API_ROOT}/openapi.json lists them all.`);
    }
    const allow = atPath.map(({ route }) => route.method).join(', ');
    const refusal = new Refusal('method-not-allowed', `This route takes ${allow}.`);
    return problemResponse(refusal, new Headers({ allow }));
  }

  return (request: Request): Promise<Response> =>
    dispatch(request).catch((error: unknown) => {
      const refusal = asRefusal(error, services.settings.auth);
      if (!refusal && !request.signal.aborted) {
        const { pathname } = new URL(request.url);
        services.log.error({ err: error, method: request.method, pathname }, 'A request failed');
      }
      return problemResponse(refusal ?? new Refusal('internal', "Gantry's log has the cause."));
    });
}

function patternOf(path: string): RegExp {
  const source = path.replaceAll('.', '\\.').replace(/\{(\w+)\}/g, '(?<$1>[^/]+)');
  return new RegExp(`^${API_ROOT}${source}/?$`);
}

interface Arrival {
  request: Request;
  services: Services;
  params: Params;
  search: URLSearchParams;
}

async function run(route: Route, arrival: Arrival): Promise<Response> {
  const { request, services, params, search } = arrival;
  const caller = await admit(route, arrival);
  const query = readQuery(route.query ?? noQuery, search);
  const { value: body, lineOf } = route.body ? await readBody(request, route.body) : {};
  const headers = new Headers({ 'cache-control': 'no-store' });
  const call: Call = { params, query, body, request, services, warnings: [], headers };
  let result: unknown;
  try {
    result = await withCrd(route, services, () => route.handle(Object.assign(call, { caller })));
  } catch (error) {
    throw lineOf && error instanceof Refusal ? error.withLines(lineOf) : error;
  }

  const response = toResponse(result, route.answer.status);
  for (const [name, value] of headers) {
    if (!response.headers.has(name)) response.headers.set(name, value);
  }
  for (const warning of warningHeaders(call.warnings)) response.headers.append('warning', warning);
  if (request.method !== 'HEAD') return response;
  // Nobody would read a stream, and so nothing would end it.
  await response.body?.cancel();
  return new Response(null, response);
}

async function admit(
  { access }: Route,
  { request, services: { callers }, params }: Arrival,
): Promise<Caller | undefined> {
  if (access === 'public') return undefined;
  const caller =
    callers.settings.auth === 'none' ? callers.owner() : await callers.bearerOf(tokenOf(request));
  if ('verb' in access) {
    const name = access.resource === 'pods' ? params.pod : params.name;
    await caller.require(access, { namespace: params.namespace, name });
  }
  return caller;
}

/** An unknown parameter is refused, since a misspelt `dryRun` would otherwise write. */
function readQuery(schema: z.ZodObject, search: URLSearchParams): unknown {
  const known = Object.keys(schema.shape);
  const errors = [...new Set(search.keys())].flatMap((path) => {
    if (known.includes(path)) {
      return search.getAll(path).length > 1 ? [{ path, message: 'Is given twice.' }] : [];
    }
    const message = `Is not a query parameter here. This route takes ${known.join(', ') || 'none'}.`;
    return [{ path, message }];
  });
  if (errors.length > 0) throw invalid(errors);
  return checked(schema, Object.fromEntries(search));
}

function decoded(params: Params): Params {
  try {
    return Object.fromEntries(
      Object.entries(params).map(([name, value]) => [name, decodeURIComponent(value)]),
    );
  } catch {
    throw new Refusal('unreadable', 'The path has a broken percent escape.');
  }
}

function toResponse(result: unknown, status: number): Response {
  if (result instanceof Response) return result;
  if (status === 204) return new Response(null, { status });
  return jsonResponse(Buffer.from(JSON.stringify(result)), status);
}
