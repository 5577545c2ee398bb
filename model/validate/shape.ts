import { z } from 'zod';
import { childPath } from '../field-path';
import { didYouMean, quote, type Report } from '../findings';
import { isList, isMap, valueAt, type JsonMap } from '../json';
import { explainIssue } from './issues';

const MAX_DEPTH = 64;
const MAX_VALUES = 10_000;
const MAX_REPAIRS = 50;

/** A copy without null fields, which Kubernetes drops too. Its limits bound the work of the rules. */
function withoutNulls(root: unknown): unknown {
  let values = 0;
  const copy = (value: unknown, depth: number): unknown => {
    if (depth > MAX_DEPTH) throw new RangeError(`it is nested more than ${MAX_DEPTH} levels deep`);
    if (++values > MAX_VALUES) throw new RangeError(`it has more than ${MAX_VALUES} values`);
    if (isList(value)) return value.map((item) => copy(item, depth + 1));
    if (!isMap(value)) return value;
    const fields = Object.entries(value).filter(([, field]) => field != null);
    return Object.fromEntries(fields.map(([key, field]) => [key, copy(field, depth + 1)]));
  };
  return copy(root, 0);
}

/** Without `status` and `managedFields`, which no user writes and which can outgrow the spec. */
function writtenPart(object: JsonMap): JsonMap {
  const { metadata } = object;
  return {
    ...object,
    status: undefined,
    metadata: isMap(metadata) ? { ...metadata, managedFields: undefined } : metadata,
  };
}

function checkUnknownField(
  schema: z.ZodObject,
  map: JsonMap,
  key: string,
  path: string,
  report: Report,
) {
  const hint = didYouMean(key, Object.keys(schema.shape));
  const kubernetesType = schema.meta()?.title;
  if (schema.def.catchall instanceof z.ZodNever || (kubernetesType && hint)) {
    report.error(path, `${quote(key)} is not a field here.${hint}`);
    Reflect.deleteProperty(map, key);
  } else if (kubernetesType) {
    report.warn(
      path,
      `Gantry knows no ${quote(key)} in a ${kubernetesType}, and passes it on unchecked.`,
    );
  }
}

function checkUnknownFields(schema: unknown, value: unknown, path: string, report: Report): void {
  if (schema instanceof z.ZodOptional) {
    checkUnknownFields(schema.unwrap(), value, path, report);
  } else if (schema instanceof z.ZodArray && isList(value)) {
    value.forEach((item, i) =>
      checkUnknownFields(schema.element, item, childPath(path, i), report),
    );
  } else if (schema instanceof z.ZodObject && isMap(value)) {
    for (const [key, field] of Object.entries(value)) {
      const known = valueAt(schema.shape, [key]);
      if (known) checkUnknownFields(known, field, childPath(path, key), report);
      else checkUnknownField(schema, value, key, childPath(path, key), report);
    }
  }
}

/** Removes the nearest field that can go. A list goes whole, so that no index shifts. */
function removeField(root: JsonMap, path: PropertyKey[]): string {
  const segments = path.map((segment) => (typeof segment === 'number' ? segment : String(segment)));
  for (let key = segments.pop(); key !== undefined; key = segments.pop()) {
    const parent = valueAt(root, segments);
    if (!isMap(parent) || !Object.hasOwn(parent, key)) continue;
    Reflect.deleteProperty(parent, key);
    return childPath('', ...segments, key);
  }
  return '';
}

export interface Salvaged<T> {
  manifest: T;
  /** Paths that were malformed and are left out of `manifest`. */
  removed: string[];
}

/**
 * Reports what does not fit the schema, and returns the rest, so that the other rules can report
 * their errors in the same run.
 */
export function checkShape<T>(
  schema: z.ZodType<T>,
  input: unknown,
  report: Report,
): Salvaged<T> | undefined {
  const value = withoutNulls(isMap(input) ? writtenPart(input) : input);
  if (!isMap(value)) {
    report.error('', 'A manifest is a map with apiVersion, kind, metadata and spec.');
    return undefined;
  }
  checkUnknownFields(schema, value, '', report);
  const { error } = schema.safeParse(value, { error: explainIssue });
  for (const { path, message } of error?.issues ?? []) {
    report.error(childPath('', ...path), message);
  }
  // Any name will do to check the spec of a manifest that has none yet.
  const removed = typeof valueAt(value, ['metadata', 'name']) === 'string' ? [] : ['metadata'];
  if (removed.length > 0) value.metadata = { name: 'unnamed' };
  for (let repairs = 0; repairs < MAX_REPAIRS; repairs++) {
    const result = schema.safeParse(value);
    if (result.success) return { manifest: result.data, removed };
    const path = removeField(value, result.error.issues[0]?.path ?? []);
    if (!path) break;
    removed.push(path);
  }
  return undefined;
}
