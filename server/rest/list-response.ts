import { promisify } from 'node:util';
import { gzip } from 'node:zlib';
import type { List } from '@/model/rest/shapes';

interface Encoded {
  list: List<unknown>;
  plain: Buffer<ArrayBuffer>;
  compressed?: Promise<Buffer<ArrayBuffer>>;
}

function hasSameItems(a: List<unknown>, b: List<unknown>): boolean {
  return (
    a.continue === b.continue &&
    a.items.length === b.items.length &&
    a.items.every((item, index) => item === b.items[index])
  );
}

function acceptsGzip({ headers }: Request): boolean {
  return /(^|,)\s*gzip\s*(,|$|;\s*q=(1|0\.\d*[1-9]))/i.test(headers.get('accept-encoding') ?? '');
}

/**
 * Serialising and compressing a large fleet is most of a request's work, so the last answer is kept.
 * It is used again only for the very same items, and so never shows a caller more than was listed.
 */
export function createListResponder() {
  let last: Encoded | undefined;
  return async (list: List<unknown>, request: Request): Promise<Response> => {
    if (!last || !hasSameItems(last.list, list)) {
      last = { list, plain: Buffer.from(JSON.stringify(list)) };
    }
    const headers = new Headers({ 'content-type': 'application/json', vary: 'accept-encoding' });
    if (!acceptsGzip(request)) return new Response(last.plain, { headers });
    headers.set('content-encoding', 'gzip');
    last.compressed ??= promisify(gzip)(last.plain, { level: 1 });
    return new Response(await last.compressed, { headers });
  };
}
