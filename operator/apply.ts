import { hash } from 'node:crypto';
import { isApiError, kinds, type CustomObject, type Kind, type Stored } from '@/clients/kubernetes';
import { memoized } from '@/model/memoized';
import type { Child } from './children/build';
import { isOwned } from './observe/inventory';
import { Blocked, type Pass } from './pass-state';
import { clusterKey, type ChildCache } from './store';

/** By kind and name: what was last applied, and the version that came of it. */
export type AppliedChildren = Map<string, { digest: string; version: string }>;

const digestOf = memoized((object: object) => hash('sha1', JSON.stringify(object), 'base64'));

function keyOf(kind: string, name: string): string {
  return `${kind}/${name}`;
}

/** Moves when anyone changes the object, but not with its status where it has a generation. */
export function versionOf({ metadata }: Stored): string {
  return `${metadata.uid}/${metadata.generation ?? metadata.resourceVersion}`;
}

function cacheOf({ context }: Pass, { kind }: Child['kind']): ChildCache {
  const cache = context.store.children.get(kind);
  if (!cache) throw new Error(`Gantry does not watch ${kind}`);
  return cache;
}

interface Named {
  kind: Child['kind'];
  object: { metadata: { namespace: string; name: string } };
}

/** The object may belong to a running database, so the advice never stops one. */
function takenAdvice({ kind, object: { metadata } }: Named): string {
  return kind === kinds.statefulSet
    ? `Give the cluster another name. Or, if a Gantry made its pods, hand them over: kubectl -n ${metadata.namespace} delete sts ${metadata.name} --cascade=orphan leaves them as they are.`
    : 'Give the cluster another name, since a running database may depend on that object.';
}

/** Safety rule 7: stops the reconcile if any of these names belongs to someone else. */
export async function assertOwnable(pass: Pass, children: Named[]): Promise<void> {
  const found = await Promise.all(
    children.map(async ({ kind, object: { metadata } }) => {
      const cache = cacheOf(pass, kind);
      // The cache holds only what has Gantry's labels.
      return cache.get(metadata) ?? (await pass.context.kube.get(cache.kind, metadata));
    }),
  );
  const taken = children[found.findIndex((live) => live && !isOwned(live, pass.cluster))];
  if (!taken) return;
  throw new Blocked({
    kind: 'ForeignObject',
    message: `The ${taken.kind.kind} ${taken.object.metadata.name} exists and Gantry does not manage it for this cluster. ${takenAdvice(taken)}`,
  });
}

export function exists(pass: Pass, { kind, object }: Named): boolean {
  return cacheOf(pass, kind).get(object.metadata) !== undefined;
}

/** Server-side apply, only if the object or what it should be has changed since the last one. */
export async function applyChild(pass: Pass, { kind, object }: Child): Promise<void> {
  const cache = cacheOf(pass, kind);
  const key = keyOf(kind.kind, object.metadata.name);
  const digest = digestOf(object);
  const [live, last] = [cache.get(object.metadata), pass.memory.applied.get(key)];
  if (live && last?.digest === digest && last.version === versionOf(live)) return;

  const writable: Kind<CustomObject, Stored<CustomObject>> = { ...cache.kind, types: undefined };
  try {
    const stored = cache.remember(await pass.context.kube.apply(writable, object));
    pass.memory.applied.set(key, { digest, version: versionOf(stored) });
  } catch (error) {
    if (!isApiError(error, 400, 403, 422)) throw error;
    const message = `Kubernetes refused the ${kind.kind} ${object.metadata.name}: ${error.message}`;
    throw new Blocked({ kind: 'Refused', message });
  }
}

/** Deletes the cluster's children that `isWanted` does not name. */
export async function pruneChildren(
  pass: Pass,
  isWanted: (kind: string, name: string) => boolean,
): Promise<void> {
  for (const [kind, cache] of pass.context.store.children) {
    for (const child of cache.byIndex('cluster', clusterKey(pass.cluster))) {
      const { name, ownerReferences, deletionTimestamp } = child.metadata;
      const ours = ownerReferences?.length && isOwned(child, pass.cluster);
      if (!ours || deletionTimestamp || isWanted(kind, name)) continue;
      await pass.context.kube.delete(cache.kind, child.metadata, {
        propagationPolicy: 'Background',
      });
      cache.forget(child);
      pass.memory.applied.delete(keyOf(kind, name));
      pass.event({ reason: 'Deleted', message: `Deleted the ${kind} ${name}` });
    }
  }
}
