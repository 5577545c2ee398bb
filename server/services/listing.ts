import type { Stored } from '@/clients/kubernetes';
import { memoized } from '@/model/memoized';
import type { List } from '@/model/rest/shapes';
import { clusterKey } from '@/operator/store';
import type { Caller } from '../auth/caller';
import type { Right } from '../auth/rights';
import type { FleetQuery } from '../rest/queries';
import { invalid } from '../rest/refusal';

/** A string that was just joined is slow to compare, and a sort compares each many times. */
const keyOf = memoized(clusterKey);

/** One page of what the caller may see, by Kubernetes namespace and name. */
export async function listPage<T extends Stored, Item>(
  cache: { list(namespace?: string): T[] },
  { caller, right, query }: { caller: Caller; right: Right; query: FleetQuery },
  describe: (object: T) => Item,
): Promise<List<Item>> {
  const { namespace, limit = Infinity } = query;
  if (namespace) await caller.require(right, { namespace });
  const objects = cache.list(namespace);
  const visible = await caller.permitted(
    right,
    objects.map(({ metadata }) => metadata.namespace),
  );
  const after = query.continue ? lastKeyIn(query.continue) : '';
  const remaining = objects
    .map((object) => ({ key: keyOf(object), object }))
    .filter(({ key, object }) => key > after && visible.has(object.metadata.namespace))
    .sort((a, b) => (a.key < b.key ? -1 : 1));
  const last = remaining.length > limit ? remaining[limit - 1] : undefined;
  return {
    items: remaining.slice(0, limit).map(({ object }) => describe(object)),
    continue: last && Buffer.from(last.key).toString('base64url'),
  };
}

function lastKeyIn(token: string): string {
  const key = Buffer.from(token, 'base64url').toString();
  if (/^[a-z0-9-]+\/[a-z0-9.-]+$/.test(key)) return key;
  throw invalid([{ path: 'continue', message: 'Is not a value that an earlier page gave.' }]);
}
