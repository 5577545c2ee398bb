import { memoized } from '@/model/memoized';
import type { List } from '@/model/rest/shapes';

const COMMA = Buffer.from(',');
const bytesOf = memoized((item: object) => Buffer.from(JSON.stringify(item)));

/**
 * For items that never change: each is serialised once. The list is copied once too, because large
 * buffers bring on full garbage collections, and `Response` copies any body but a stream.
 */
export function listResponse({ items, ...rest }: List<object>): Response {
  const frame = Buffer.from(JSON.stringify({ items: [], ...rest }));
  const inside = frame.indexOf(']');
  const parts = [frame.subarray(0, inside)];
  for (const item of items) {
    if (parts.length > 1) parts.push(COMMA);
    parts.push(bytesOf(item));
  }
  const bytes = Buffer.concat([...parts, frame.subarray(inside)]);
  const body = new ReadableStream({
    start(stream) {
      stream.enqueue(bytes);
      stream.close();
    },
  });
  const headers = { 'content-type': 'application/json', 'content-length': `${bytes.length}` };
  return new Response(body, { headers });
}
