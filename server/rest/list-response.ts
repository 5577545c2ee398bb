import { memoized } from '@/model/memoized';
import type { List } from '@/model/rest/shapes';

/** With the comma that follows it in a list. */
const bytesOf = memoized((item: object) => Buffer.from(`${JSON.stringify(item)},`));

/** For items that never change: each is serialised once, since that is most of a large list's work. */
export function listResponse({ items, ...rest }: List<object>): Response {
  const body = Buffer.concat(items.map(bytesOf)).subarray(0, -1);
  const frame = Buffer.from(JSON.stringify({ items: [], ...rest }));
  const inside = frame.indexOf(']');
  const bytes = Buffer.concat([frame.subarray(0, inside), body, frame.subarray(inside)]);
  const headers = { 'content-type': 'application/json', 'content-length': `${bytes.length}` };
  return new Response(bytes, { headers });
}
