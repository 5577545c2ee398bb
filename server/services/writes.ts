import { isApiError, type Stored } from '@/clients/kubernetes';
import type { Manifest } from '@/model/api/kubernetes';
import { isMap, sameJson, valueAt, type JsonMap } from '@/model/json';
import { withRequestsOf } from '@/model/manifest/requests';
import { applyMergePatch, mergePatchBetween } from '@/model/merge-patch';
import type { ObjectRef } from '@/model/rest/paths';
import type { WriteQuery } from '../rest/queries';
import { invalid, Refusal } from '../rest/refusal';
import type { SignedInCall } from '../rest/route';
import {
  readExisting,
  readLive,
  unwatched,
  withoutManagedFields,
  type Collection,
} from './collections';
import { ownerOf } from './ownership';

/** A busy operator can get a status write in between a read and a write several times running. */
const MAX_ATTEMPTS = 50;

const SERVER_METADATA = new Set([
  'uid',
  'resourceVersion',
  'generation',
  'creationTimestamp',
  'deletionTimestamp',
  'deletionGracePeriodSeconds',
  'managedFields',
  'selfLink',
]);

export type WriteCall<Params = ObjectRef> = SignedInCall<Params, WriteQuery>;

/** The part of a body that is the caller's to set, at the place that the path names. */
export function placed(body: JsonMap, place: Partial<ObjectRef>, current?: Stored): JsonMap {
  const { status: _observed, metadata = {}, ...rest } = body;
  if (!isMap(metadata)) return { ...rest, metadata };
  const errors = (['namespace', 'name'] as const)
    .filter((key) => place[key] && metadata[key] && metadata[key] !== place[key])
    .map((key) => ({
      path: `metadata.${key}`,
      message: `Must be ${place[key]}, as in the request's address, or left out.`,
    }));
  if (errors.length > 0) throw invalid(errors);

  const given = Object.entries(metadata).filter(([key]) => !SERVER_METADATA.has(key));
  const { labels: _labels, annotations: _annotations, ...kept } = current?.metadata ?? {};
  const name = place.name ?? metadata.name;
  const own = { ...kept, ...Object.fromEntries(given), namespace: place.namespace, name };
  // Another object's UID marks a copy of it, and its consents were not given for this one.
  const isCopy = metadata.uid !== undefined && metadata.uid !== current?.metadata.uid;
  const manifest = { ...rest, metadata: own };
  return isCopy ? withRequestsOf(current ?? {}, manifest) : manifest;
}

/** What a PUT or a PATCH asks the object to become. */
export function requested(
  { request, params, services }: WriteCall,
  body: JsonMap,
  current: Stored,
): JsonMap {
  services.editMarks.assertUnedited(current, body);
  if (request.method === 'PUT') return placed(body, params, current);
  if ('status' in body) {
    throw invalid([{ path: 'status', message: 'Is what Gantry observes, and cannot be set.' }]);
  }
  return placed(applyMergePatch(current, body), params, current);
}

export async function createObject<T extends Manifest>(
  collection: Collection<T>,
  call: WriteCall<unknown>,
  manifest: T,
): Promise<Stored<T>> {
  const options = { dryRun: call.query.dryRun };
  const created = await call.caller.kube.create(collection.kind, manifest, options);
  return recorded(collection, call, created);
}

/** Comes before validation, which would judge the manifest as an edit of the namesake. */
export async function assertCreatable<T extends Manifest>(
  collection: Collection<T>,
  { services, params: { namespace } }: WriteCall<{ namespace: string }>,
  manifest: JsonMap,
): Promise<void> {
  const outOfReach = unwatched(services.store, namespace);
  if (outOfReach) throw invalid([outOfReach]);
  const name = valueAt(manifest, ['metadata', 'name']);
  const namesake =
    typeof name === 'string' && (await readLive(collection, services, { namespace, name }));
  if (!namesake) return;
  const state = namesake.metadata.deletionTimestamp ? 'is still being deleted' : 'already exists';
  const message = `A ${collection.noun} named ${name} ${state} in the Kubernetes namespace ${namespace}.`;
  throw new Refusal('already-exists', message, { errors: [{ path: 'metadata.name', message }] });
}

/**
 * Stores what `change` makes of the current object. A write that only lost a race with a status
 * write is sent again as it is; after a real edit, `change` decides afresh.
 */
export async function editObject<T extends Manifest>(
  collection: Collection<T>,
  call: WriteCall,
  change: (current: Stored<T>) => T | Promise<T>,
): Promise<Stored<T>> {
  let decided: { from: Stored<T>; to: T } | undefined;
  for (let attempt = 1; ; attempt++) {
    const current = await readExisting(collection, call);
    if (current.metadata.deletionTimestamp) {
      throw new Refusal('deleting', `${current.metadata.name} is being deleted.`);
    }
    if (!decided || !sameJson(settable(decided.from), settable(current))) {
      call.warnings.length = 0;
      decided = { from: current, to: await change(current) };
    }
    try {
      const written = await write(collection, call, current, decided.to);
      const owner = ownerOf(current.metadata);
      if (owner) call.warnings.push({ path: '', message: owner.message });
      return recorded(collection, call, written);
    } catch (error) {
      if (!isApiError(error, 409) || attempt === MAX_ATTEMPTS) throw error;
    }
  }
}

export async function deleteObject<T extends Manifest>(
  collection: Collection<T>,
  { caller, services, query: { dryRun }, warnings }: WriteCall,
  current: Stored<T>,
): Promise<void> {
  const held = await caller.kube.delete(collection.kind, current.metadata, { dryRun });
  const owner = ownerOf(current.metadata);
  if (owner) warnings.push({ path: '', message: owner.message });
  if (dryRun) return;
  if (held) collection.cache(services.store).remember(held);
  else collection.cache(services.store).forget(current);
}

/** Each uses the verb that its route's right names. */
function write<T extends Manifest>(
  { kind }: Collection<T>,
  { caller: { kube }, request, query: { dryRun } }: WriteCall,
  current: Stored<T>,
  next: T,
): Promise<Stored<T>> {
  const { resourceVersion } = current.metadata;
  if (request.method === 'PUT') {
    const metadata = { ...next.metadata, resourceVersion };
    return kube.replace(kind, { ...next, metadata }, { dryRun });
  }
  const [from, to] = [settable(current), settable(next)];
  const patch = {
    metadata: { ...mergePatchBetween(from.metadata, to.metadata), resourceVersion },
    spec: mergePatchBetween(from.spec, to.spec),
  };
  return kube.patch(kind, current.metadata, patch, { dryRun });
}

function recorded<T extends Manifest>(
  collection: Collection<T>,
  { services, query }: WriteCall<unknown>,
  written: Stored<T>,
): Stored<T> {
  const object = withoutManagedFields(written);
  return query.dryRun ? object : collection.cache(services.store).remember(object);
}

function settable({ metadata, spec }: Manifest) {
  return { metadata: { ...metadata, resourceVersion: undefined }, spec };
}
