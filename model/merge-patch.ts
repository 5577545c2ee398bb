import { isMap, sameJson, valueAt } from './json';

/** The RFC 7386 merge patch that turns `from` into `to`. */
export function mergePatch(from: unknown, to: unknown): unknown {
  if (!isMap(from) || !isMap(to)) return to ?? null;
  const changed = [...new Set([...Object.keys(from), ...Object.keys(to)])].filter(
    (key) => !sameJson(valueAt(from, [key]), valueAt(to, [key])),
  );
  return Object.fromEntries(
    changed.map((key) => [key, mergePatch(valueAt(from, [key]), valueAt(to, [key]))]),
  );
}
