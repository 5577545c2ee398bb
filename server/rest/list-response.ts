import type { List } from '@/model/rest/shapes';

function hasSameItems(a: List<unknown>, b: List<unknown>): boolean {
  return (
    a.continue === b.continue &&
    a.items.length === b.items.length &&
    a.items.every((item, index) => item === b.items[index])
  );
}

/**
 * Keeps the last answer, since serialising a large fleet is much of a request's work. It serves
 * only the very same items again, and so never shows a caller more than was listed for them.
 */
export function createListResponder() {
  let last: { list: List<unknown>; bytes: Buffer<ArrayBuffer> } | undefined;
  return (list: List<unknown>): Response => {
    if (!last || !hasSameItems(last.list, list)) {
      last = { list, bytes: Buffer.from(JSON.stringify(list)) };
    }
    return new Response(last.bytes, { headers: { 'content-type': 'application/json' } });
  };
}
