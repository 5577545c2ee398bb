import { kinds, type Kind, type Stored, type WatchCache } from '@/clients/kubernetes';
import type { AerospikeCluster } from '@/model/api/cluster';
import type { Manifest } from '@/model/api/kubernetes';
import type { AerospikeClusterTemplate } from '@/model/api/template';
import type { Finding } from '@/model/findings';
import type { ObjectRef } from '@/model/rest/paths';
import type { ClusterStore } from '@/operator/store';
import { Refusal } from '../rest/refusal';
import type { Call } from '../rest/route';
import type { Services } from './services';

/** Clusters or templates. */
export interface Collection<T extends Manifest> {
  noun: string;
  kind: Kind<T, Stored<T>>;
  cache(store: ClusterStore): Pick<WatchCache<Stored<T>>, 'get' | 'remember' | 'forget'>;
}

export const clusters: Collection<AerospikeCluster> = {
  noun: 'cluster',
  kind: kinds.cluster,
  cache: (store) => store.clusters,
};

export const templates: Collection<AerospikeClusterTemplate> = {
  noun: 'template',
  kind: kinds.template,
  cache: (store) => store.templates,
};

export function cached<T extends Manifest>(
  collection: Collection<T>,
  { services, params }: Call<ObjectRef>,
): Stored<T> {
  return collection.cache(services.store).get(params) ?? refuseMissing(collection, params);
}

/** For writes, which must not be judged by a cache that may be behind. */
export async function readLive<T extends Manifest>(
  collection: Collection<T>,
  { kube, store }: Services,
  ref: ObjectRef,
): Promise<Stored<T> | undefined> {
  if (unwatched(store, ref.namespace) || !couldExist(ref)) return undefined;
  const found = await kube.get(collection.kind, ref);
  return found && collection.cache(store).remember(withoutManagedFields(found));
}

export async function readExisting<T extends Manifest>(
  collection: Collection<T>,
  { services, params }: Call<ObjectRef>,
): Promise<Stored<T>> {
  return (await readLive(collection, services, params)) ?? refuseMissing(collection, params);
}

export function unwatched({ namespaces }: ClusterStore, namespace: string): Finding | undefined {
  if (namespaces.length === 0 || namespaces.includes(namespace)) return undefined;
  const message = `This Gantry does not watch the Kubernetes namespace ${namespace}.`;
  return { path: 'metadata.namespace', message };
}

/** As the cache has it, so that an object reads the same from every route. */
export function withoutManagedFields<T>(object: Stored<T>): Stored<T> {
  return { ...object, metadata: { ...object.metadata, managedFields: undefined } };
}

function couldExist({ namespace, name }: ObjectRef): boolean {
  return [namespace, name].every((part) => /^[a-z0-9][a-z0-9.-]{0,252}$/.test(part));
}

function refuseMissing({ noun }: { noun: string }, { namespace, name }: ObjectRef): never {
  throw new Refusal(
    'not-found',
    `There is no ${noun} ${name} in the Kubernetes namespace ${namespace}.`,
  );
}
