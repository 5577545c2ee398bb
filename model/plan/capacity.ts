import { mayHold } from './holders';
import type { NamespaceReport, ObservedCluster } from './observed';
import { copiesOf, factorsOf } from './replication';
import type { Risk } from './risks';
import { smallestRoom, type Holder } from './room';
import type { Roster } from './roster';
import { takesTemplate } from './stored-records';

/** The namespaces that these pods could not hold without evicting records or refusing writes. */
export function overfullNamespaces(roster: Roster, observed: ObservedCluster): Risk[] {
  // Also the pods that do not answer: their silence has given nobody more room.
  const now = observed.pods.flatMap((pod): Holder[] => {
    const setup = (takesTemplate(pod) ? pod.template : undefined) ?? pod.contents;
    return pod.joined && setup ? [{ pod: pod.name, setup }] : [];
  });
  const then = roster.places.flatMap(({ name, rack, setup }): Holder[] =>
    setup ? [{ pod: name, setup, rack: roster.rack(rack) }] : [],
  );
  return [...factorsOf(roster.configs).keys()].flatMap((namespace) => {
    const hasIt = ({ setup }: Holder) => Object.hasOwn(setup.config.namespaces, namespace);
    const before = now.filter(hasIt);
    if (before.length === 0) return [];
    const after = loadPerByte(namespace, then.filter(hasIt), observed);
    // A cluster that is too full already may still be restarted, or grown a little.
    if (after <= loadPerByte(namespace, before, observed)) return [];

    const bytes = bytesOfOneCopy(namespace, before, observed);
    if (bytes === undefined) {
      const held = observed.pods.some((pod) => mayHold(pod, namespace, observed));
      return held ? unmeasured(namespace) : [];
    }
    if (bytes * after <= 1) return [];
    return {
      namespace,
      kind: 'Evicted' as const,
      message: `Aerospike namespace ${namespace} would fill each server to ${Math.round(bytes * after * 100)}% of the point where it evicts records or stops writes.`,
      remedy: 'Keep more pods, or give the namespace more room first.',
    };
  });
}

function unmeasured(namespace: string): Risk {
  return {
    namespace,
    kind: 'Evicted',
    message: `Aerospike namespace ${namespace} gets less room, and no server says how full it is, so it may evict records or stop writes.`,
    remedy: 'Wait until a server answers, or undo the change.',
  };
}

const configsOf = (holders: Holder[]) => holders.map(({ setup }) => setup.config);

/** How much of the fullest server's room each byte of data takes. */
function loadPerByte(namespace: string, holders: Holder[], observed: ObservedCluster): number {
  const share = copiesOf(namespace, configsOf(holders)) / holders.length;
  return share / smallestRoom(namespace, holders, observed);
}

/** Partitions are spread evenly, so the servers that answer speak for those that do not. */
function bytesOfOneCopy(
  namespace: string,
  holders: Holder[],
  observed: ObservedCluster,
): number | undefined {
  const reports = observed.pods
    .flatMap((pod) => pod.server?.namespaces[namespace] ?? [])
    .filter(({ nodes }) => nodes > 0);
  if (reports.length === 0) return undefined;
  const sum = (pick: (report: NamespaceReport) => number) =>
    reports.reduce((total, report) => total + pick(report), 0);
  const objects = sum((each) => each.objects);
  if (objects === 0) return 0;
  const copies = copiesOf(namespace, configsOf(holders));
  // Counting masters stays right during migrations, when some records have extra copies.
  const records = sum(
    ({ masterObjects, nodes }) =>
      (masterObjects * nodes) / shareWithin(nodes, holders.length, copies),
  );
  return ((sum((each) => each.usedBytes) / objects) * records) / reports.length;
}

/** The share of all partitions that has a copy on `some` of `all` servers. */
function shareWithin(some: number, all: number, copies: number): number {
  let outside = 1;
  for (let copy = 0; copy < copies; copy++) {
    outside *= Math.max(0, all - some - copy) / (all - copy);
  }
  return 1 - outside;
}
