import { constants } from 'node:zlib';
import { createRequestListener } from '@remix-run/node-fetch-server';
import compression from 'compression';
import type { Logger } from 'pino';
import type { Site } from '../http';
import { Refusal } from './refusal';
import { COMPRESS_FROM_BYTES, problemResponse } from './responses';

/** Each chunk waits for a turn of the event loop, which the operator keeps busy. */
const CHUNK_BYTES = 64 * 1024;

/** At the default levels, packing a large answer takes longer than making it. */
const compress = compression({
  threshold: COMPRESS_FROM_BYTES,
  level: constants.Z_BEST_SPEED,
  chunkSize: CHUNK_BYTES,
  brotli: { chunkSize: CHUNK_BYTES, params: { [constants.BROTLI_PARAM_QUALITY]: 1 } },
}) as (...args: [...Parameters<Site>, next: () => void]) => void;

/** Serves the routes on Node's own HTTP server. Next.js would add milliseconds to each answer. */
export function createListener(handle: (request: Request) => Promise<Response>, log: Logger): Site {
  const listener = createRequestListener(handle, {
    // No route reads the URL's host, so an odd Host header need not fail a request.
    host: 'gantry',
    // The routes answer their own errors, so this is a request that fetch cannot express, or a cut stream.
    onError: (err) => {
      log.debug({ err }, 'A request could not be read, or its answer broke off');
      return problemResponse(new Refusal('unreadable', 'No route takes this method and path.'));
    },
  });
  return async (request, response) => {
    // A refused body is left unread, and would block the next request on its connection.
    response.once('finish', () => request.removeAllListeners('data').resume());
    await new Promise<void>((next) => compress(request, response, next));
    listener(request, response);
  };
}
