interface Handler {
  handle(request: Request): Promise<Response>;
}

declare global {
  // Next.js gives its routes their own copy of every module, so only a global reaches them.
  var gantryApi: Handler | undefined;
}

export function publishApi(api: Handler): void {
  globalThis.gantryApi = api;
}

export function forwardToApi(request: Request): Promise<Response> {
  if (!globalThis.gantryApi) throw new Error('The REST API runs only under the gantry command.');
  return globalThis.gantryApi.handle(request);
}
