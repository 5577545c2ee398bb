import { isList, isMap, sameJson, valueAt, type JsonMap } from '@/model/json';

function keysOf(...maps: JsonMap[]): string[] {
  return [...new Set(maps.flatMap(Object.keys))];
}

/** The names or ids of a list of Aerospike namespaces, volumes or racks. */
function identities(list: unknown): unknown[] | undefined {
  if (!isList(list)) return undefined;
  const ids = list.map((item) => (isMap(item) ? (item.name ?? item.id) : undefined));
  return ids.includes(undefined) ? undefined : ids;
}

/**
 * Keeps both people's changes to `base`. Where both changed one field, theirs stands, and the
 * field is listed in `conflicts`.
 */
export function mergeEdits<T>(base: T, mine: T, theirs: T): { merged: T; conflicts: string[] } {
  const conflicts: string[] = [];

  function merge(path: string, base: unknown, mine: unknown, theirs: unknown): unknown {
    if (sameJson(base, theirs)) return mine;
    if (sameJson(base, mine) || sameJson(mine, theirs)) return theirs;
    const before = base ?? {};
    if (isMap(before) && isMap(mine) && isMap(theirs)) {
      const entries = keysOf(theirs, mine).map((key) => {
        const keyPath = path ? `${path}.${key}` : key;
        return [
          key,
          merge(keyPath, valueAt(before, [key]), valueAt(mine, [key]), valueAt(theirs, [key])),
        ] as const;
      });
      return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
    }
    if (isList(base) && isList(mine) && isList(theirs)) {
      const ids = identities(base);
      if (ids && sameJson(ids, identities(mine)) && sameJson(ids, identities(theirs))) {
        return base.map((item, i) => merge(`${path}[${i}]`, item, mine[i], theirs[i]));
      }
    }
    conflicts.push(path);
    return theirs;
  }

  // Each field of the result comes from the same place in one of the three.
  return { merged: merge('', base, mine, theirs) as T, conflicts };
}
