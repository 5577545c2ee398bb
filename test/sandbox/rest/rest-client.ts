import { request as httpRequest } from 'node:http';
import { text } from 'node:stream/consumers';
import Ajv from 'ajv/dist/2020';
import { test as base, waitFor } from '../../support/fixtures';

const ROOT = '/api/v1';
const ajv = new Ajv({
  strict: false,
  // Compiling the cluster's schema blocks this worker; these halve the time.
  code: { optimize: false },
  inlineRefs: false,
  validateSchema: false,
  formats: { 'date-time': (time) => !isNaN(Date.parse(time)) },
});
let contract;

function openApiOf(url) {
  contract ??= fetch(`${url}${ROOT}/openapi.json`).then(async (response) => {
    const document = await response.json();
    ajv.addSchema(document, 'api');
    return document;
  });
  return contract;
}

/** Throws unless the OpenAPI document promises this very answer. */
async function assertDocumented(url, method, path, { status, headers }, body) {
  const { paths } = await openApiOf(url);
  const template = Object.keys(paths).find((each) =>
    new RegExp(`^${each.replace(/\{\w+\}/g, '[^/]+')}(\\?|$)`).test(path),
  );
  const operation = paths[template]?.[method.toLowerCase()];
  if (!operation && (status === 404 || status === 405)) return;

  const what = `${method} ${path} answered ${status} ${JSON.stringify(body)}`;
  const promised = operation.responses[status];
  if (!promised || (status >= 400 && !promised.description.includes(body.type))) {
    throw new Error(`${what}, which the OpenAPI document does not list`);
  }
  if (status === 204) return;
  const [type] = headers.get('content-type').split(';');
  const pointer = ['paths', template, method.toLowerCase(), 'responses', status, 'content', type]
    .map((segment) => encodeURIComponent(String(segment).replaceAll('/', '~1')))
    .join('/');
  const validate = ajv.getSchema(`api#/${pointer}/schema`);
  if (!validate(body)) throw new Error(`${what}: ${ajv.errorsText(validate.errors)}`);
}

/** A client of one Gantry that holds every answer, and every event, to the OpenAPI document. */
export function restClient(url, credentials = {}) {
  async function send(method, path, payload?, headers = {}) {
    const isRaw = payload === undefined || typeof payload === 'string' || payload instanceof Buffer;
    const response = await fetch(url + ROOT + path, {
      method,
      headers: {
        ...(!isRaw && { 'content-type': 'application/json' }),
        ...credentials,
        ...headers,
      },
      body: isRaw ? payload : JSON.stringify(payload),
    });
    const isJson = response.headers.get('content-type')?.includes('json');
    const body = await (isJson ? response.json() : response.text());
    await assertDocumented(url, method, path, response, body);
    return {
      status: response.status,
      headers: response.headers,
      body,
      problem: response.ok ? undefined : body.type.split(':').at(-1),
      warnings: response.headers.get('warning') ?? '',
    };
  }

  /** The body of an answer that has to be a success. */
  async function read(path) {
    const { status, body } = await send('GET', path);
    if (status !== 200) throw new Error(`GET ${path} answered ${status}: ${body.detail}`);
    return body;
  }

  async function follow(path) {
    const response = await fetch(url + ROOT + path, { headers: credentials });
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    const stream = { response, text: '', ended: false, close: () => reader.cancel() };
    const collect = async () => {
      for (let chunk; (chunk = (await reader.read()).value);) stream.text += chunk;
      stream.ended = true;
    };
    // A stream that is cut off never counts as ended.
    collect().catch(() => {});
    return stream;
  }

  async function watch() {
    const stream = await follow('/events');
    const events = () =>
      stream.text
        .split('\n\n')
        .slice(0, -1)
        .map((message) => JSON.parse(message.replace(/^data: /, '')));
    async function next(what, matches) {
      const event = await waitFor(what, () => events().find(matches), {
        explain: async () => stream.text,
      });
      await assertDocumented(url, 'GET', '/events', stream.response, event);
      return event;
    }
    await next('the first event', ({ type }) => type === 'reset');
    return Object.assign(stream, { events, next });
  }

  const verb = (method) => (path, payload?, headers?) => send(method, path, payload, headers);
  return {
    ...{ send, read, follow, watch },
    ...{ get: verb('GET'), post: verb('POST'), put: verb('PUT'), patch: verb('PATCH') },
    delete: verb('DELETE'),
  };
}

/** For what `fetch` will not send, such as another `Host`. */
export function rawRequest(url, { body = undefined, ...options }) {
  return new Promise((resolve, reject) => {
    httpRequest(url, { agent: false, ...options }, (response) => {
      text(response).then((answer) => resolve({ status: response.statusCode, answer }), reject);
    })
      .on('error', reject)
      .end(body);
  });
}

export function pathsIn(namespace) {
  const root = `/namespaces/${namespace}`;
  return {
    root,
    clusters: `${root}/clusters`,
    db: `${root}/clusters/db`,
    templates: `${root}/templates`,
  };
}

/** On the shared Gantry, with `at` holding the paths of this test's Kubernetes namespace. */
export const test = base.extend({
  api: ({ gantryUrl }, use) => use(restClient(gantryUrl)),
  at: ({ space }, use) => use(pathsIn(space.namespace)),
});
