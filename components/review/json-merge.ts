type JsonObject = Record<string, unknown>;

function isObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

function keysOf(...objects: JsonObject[]): string[] {
  return [...new Set(objects.flatMap(Object.keys))];
}

/** Users choose the keys of labels and config, so `constructor` must not find the prototype's. */
function own(object: JsonObject, key: string): unknown {
  return Object.hasOwn(object, key) ? object[key] : undefined;
}

export function sameJson(a: unknown, b: unknown): boolean {
  if (Array.isArray(a) && Array.isArray(b)) {
    return a.length === b.length && a.every((item, index) => sameJson(item, b[index]));
  }
  if (!isObject(a) || !isObject(b)) return a === b;
  return keysOf(a, b).every((key) => sameJson(own(a, key), own(b, key)));
}

/** The RFC 7386 merge patch that turns `from` into `to`. */
export function mergePatch(from: unknown, to: unknown): unknown {
  if (!isObject(from) || !isObject(to)) return to ?? null;
  const changed = keysOf(from, to).filter((key) => !sameJson(own(from, key), own(to, key)));
  return Object.fromEntries(changed.map((key) => [key, mergePatch(own(from, key), own(to, key))]));
}

/** The names or ids of a list of Aerospike namespaces, volumes or racks. */
function identities(list: unknown): unknown[] | undefined {
  if (!Array.isArray(list)) return undefined;
  const ids = list.map((item) => (isObject(item) ? (item.name ?? item.id) : undefined));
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
    if (isObject(before) && isObject(mine) && isObject(theirs)) {
      const entries = keysOf(theirs, mine).map((key) => {
        const keyPath = path ? `${path}.${key}` : key;
        return [key, merge(keyPath, own(before, key), own(mine, key), own(theirs, key))] as const;
      });
      return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
    }
    if (Array.isArray(base) && Array.isArray(mine) && Array.isArray(theirs)) {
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
