import { indexBudgetWithin, indexRoom, total, type Usage } from '../config/memory';
import type { NamespaceConfig } from '../config/types';
import { memoized } from '../memoized';
import type { NamespaceReport, ObservedCluster } from './observed';
import { copiesOf } from './replication';
import { memoryLimitOf, storageBytes, type Holder } from './room';
import { takesTemplate } from './stored-records';

const PARTITIONS = 4096;

/** The bytes of a namespace's records and indexes. */
export interface Load {
  data: number;
  index: number;
}

export function holdersOf(namespace: string, holders: Holder[]): Holder[] {
  return holders.filter(({ setup }) => Object.hasOwn(setup.config.namespaces, namespace));
}

export function namespacesIn(holders: Holder[]): string[] {
  return [...new Set(holders.flatMap(({ setup }) => Object.keys(setup.config.namespaces)))];
}

/** The lowest of a limit among the servers that have the namespace. */
export function lowest(
  namespace: string,
  holders: Holder[],
  limit: (config: NamespaceConfig, holder: Holder) => number,
): number {
  return Math.min(
    ...holders.flatMap((holder) => {
      const config = holder.setup.config.namespaces[namespace];
      return config ? limit(config, holder) : [];
    }),
  );
}

export function copiesAmong(namespace: string, holders: Holder[]): number {
  const configs = holders.map(({ setup }) => setup.config);
  return copiesOf(namespace, configs);
}

/** The share of all partitions that each of these servers has, on average. */
export function evenShare(namespace: string, holders: Holder[]): number {
  return copiesAmong(namespace, holders) / Math.max(1, holdersOf(namespace, holders).length);
}

/** Community Edition places each partition by a hash, so allow three standard deviations. */
export function fullestShare(even: number): number {
  return even + 3 * Math.sqrt((even * (1 - even)) / PARTITIONS);
}

/** The share of all partitions that has a copy on `some` of `all` servers. */
export function shareWithin(some: number, all: number, copies: number): number {
  let outside = 1;
  for (let copy = 0; copy < copies; copy++) {
    outside *= Math.max(0, all - some - copy) / (all - copy);
  }
  return 1 - outside;
}

/** One copy of every record. The servers that answer speak for those that do not. */
export function loadOfOneCopy(namespace: string, observed: ObservedCluster): Load | undefined {
  const loads = knownLoads(observed);
  if (!loads.has(namespace)) loads.set(namespace, measure(namespace, observed));
  return loads.get(namespace);
}

const knownLoads = memoized((_: ObservedCluster) => new Map<string, Load | undefined>());

function measure(namespace: string, observed: ObservedCluster): Load | undefined {
  const reports = observed.pods
    .flatMap((pod) => pod.server?.namespaces[namespace] ?? [])
    .filter(({ nodes }) => nodes > 0);
  if (reports.length === 0) return undefined;
  const sum = (pick: (report: NamespaceReport) => number) => total(reports, pick);
  const objects = sum((each) => each.objects);
  if (objects === 0) return { data: 0, index: 0 };
  const holders = holdersOf(namespace, presentHolders(observed));
  const copies = copiesAmong(namespace, holders);
  // Counting masters stays right during migrations, when some records have extra copies.
  const records = sum(
    ({ masterObjects, nodes }) =>
      (masterObjects * nodes) / (shareWithin(nodes, holders.length, copies) || 1),
  );
  const scale = records / reports.length / objects;
  return {
    data: sum((each) => each.usedBytes) * scale,
    index: sum((each) => each.indexBytes) * scale,
  };
}

/** Also the pods that do not answer: their silence has given nobody more room. */
export function presentHolders(observed: ObservedCluster): Holder[] {
  return observed.pods.flatMap((pod): Holder[] => {
    const setup = (takesTemplate(pod) ? pod.template : undefined) ?? pod.contents;
    return pod.joined && setup ? [{ pod: pod.name, setup }] : [];
  });
}

/** What the fullest server has of a namespace, when the average one has this share of it. */
export function loadAt(share: number, namespace: string, observed: ObservedCluster): Load {
  const { data = 0, index = 0 } = loadOfOneCopy(namespace, observed) ?? {};
  return { data: data * fullestShare(share), index: index * fullestShare(share) };
}

interface IndexMemory {
  bytes: number;
  /** What the memory limit leaves for them. */
  room: number;
  namespaces: string[];
}

/** The server whose indexes would be furthest past the budget of its memory limit, if any would. */
export function pastIndexBudget(
  holders: Holder[],
  shareOf: (namespace: string) => number,
  observed: ObservedCluster,
): IndexMemory | undefined {
  const servers = holders.flatMap((holder): IndexMemory[] => {
    const limit = memoryLimitOf(holder, observed);
    if (limit === Infinity) return [];
    const { config } = holder.setup;
    const usage = Object.keys(config.namespaces).map((name): [string, Usage] => {
      const { data, index } = loadAt(shareOf(name), name, observed);
      const totalBytes = storageBytes(name, holder, observed);
      return [name, { usedBytes: data, indexBytes: index, totalBytes }];
    });
    const bytes = total(usage, ([, { indexBytes }]) => indexBytes);
    const room = indexRoom(config, limit, Object.fromEntries(usage));
    const namespaces = usage.filter(([, { indexBytes }]) => indexBytes > 0).map(([name]) => name);
    return bytes > indexBudgetWithin(room) ? [{ bytes, room, namespaces }] : [];
  });
  return servers.sort((a, b) => b.bytes / b.room - a.bytes / a.room)[0];
}
