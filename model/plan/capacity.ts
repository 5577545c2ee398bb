import { indexBudgetWithin, spareMemory } from '../config/memory';
import { evictsAtIndexBytes, ownIndexBudget } from '../config/namespace';
import type { NamespaceConfig } from '../config/types';
import { describeBytes } from '../quantity';
import { mayHold } from './holders';
import {
  evenShare,
  fullestShare,
  holdersOf,
  loadOfOneCopy,
  lowest,
  namespacesIn,
  pastIndexBudget,
  presentHolders,
} from './load';
import type { ObservedCluster } from './observed';
import type { Risk } from './risks';
import { memoryLimitOf, smallestRoom, type Holder } from './room';
import type { Roster } from './roster';

interface Change {
  before: Holder[];
  after: Holder[];
  observed: ObservedCluster;
}

/** The namespaces that these pods could not hold without evicting records or refusing writes. */
export function overfullNamespaces(roster: Roster, observed: ObservedCluster): Risk[] {
  const after = roster.places.flatMap(({ name, rack, setup }): Holder[] =>
    setup ? [{ pod: name, setup, rack: roster.rack(rack) }] : [],
  );
  const change = { before: presentHolders(observed), after, observed };
  return [
    ...namespacesIn(after).flatMap((namespace) => pastOwnLimits(namespace, change)),
    ...pastMemoryLimit(change),
  ];
}

export function capacityRisk(namespace: string, message: string, remedy: string): Risk {
  return { namespace, kind: 'Evicted', message, remedy };
}

const indexLimit = (namespace: NamespaceConfig) =>
  Math.min(ownIndexBudget(namespace), evictsAtIndexBytes(namespace));

function pastOwnLimits(namespace: string, { before, after, observed }: Change): Risk[] {
  if (holdersOf(namespace, before).length === 0) return [];
  /** How much of the fullest server's room each byte of one copy takes. */
  const perByte = (holders: Holder[]) => {
    const share = fullestShare(evenShare(namespace, holders));
    return {
      data: share / smallestRoom(namespace, holders, observed),
      index: share / lowest(namespace, holders, indexLimit),
    };
  };
  const [now, then] = [perByte(before), perByte(after)];
  // A cluster that is too full already may still be restarted, or grown a little.
  const tighter = (['data', 'index'] as const).filter((part) => then[part] > now[part]);
  if (tighter.length === 0) return [];

  const load = loadOfOneCopy(namespace, observed);
  if (!load) {
    if (!observed.pods.some((pod) => mayHold(pod, namespace, observed))) return [];
    const message = `Aerospike namespace ${namespace} gets less room, and no server says how full it is, so it may evict records or stop writes.`;
    return [capacityRisk(namespace, message, 'Wait until a server answers, or undo the change.')];
  }
  return tighter
    .filter((part) => load[part] * then[part] > 1)
    .map((part) =>
      capacityRisk(
        namespace,
        `Aerospike namespace ${namespace} would fill each server to ${Math.round(load[part] * then[part] * 100)}% of the point where it evicts records or stops writes.`,
        part === 'data'
          ? 'Keep more pods, or give the namespace more room first.'
          : 'Keep more pods, or raise its indexes-memory-budget or evict-indexes-memory-pct first.',
      ),
    );
}

/** Migrations ignore the index budget, so nothing in the server would stop this. */
function pastMemoryLimit({ before, after, observed }: Change): Risk[] {
  const leastSpare = (holders: Holder[]) =>
    Math.min(
      ...holders.map((each) => spareMemory(each.setup.config, memoryLimitOf(each, observed), {})),
    );
  const tighter =
    leastSpare(after) < leastSpare(before) ||
    namespacesIn(before).some((name) => evenShare(name, after) > evenShare(name, before));
  if (!tighter) return [];
  const worst = pastIndexBudget(after, (name) => evenShare(name, after), observed);
  if (!worst) return [];
  return worst.namespaces.map((namespace) =>
    capacityRisk(
      namespace,
      `The servers of Aerospike namespace ${namespace} would each have ${describeBytes(worst.bytes)} of indexes, and their memory limit allows ${describeBytes(indexBudgetWithin(worst.room))}, so they would stop writes or be killed.`,
      'Keep more pods, or give them a higher memory limit.',
    ),
  );
}
