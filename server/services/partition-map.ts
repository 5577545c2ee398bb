import type { Topology } from '@/model/rest/servers';

const PARTITIONS = 4096;

/** By Aerospike namespace, the partitions that one server holds as each copy; masters first. */
type Holdings = Map<string, number[][]>;

interface Holder {
  zone: string;
  host: string;
  holdings: Holdings;
}

/** The reply to `replicas`: `namespace:regime,copies,bitmap,...;` with a bitmap for each copy. */
export function parseReplicas(reply: string): Holdings {
  const holdings: Holdings = new Map();
  for (const entry of reply.split(';')) {
    const [, namespace, bitmaps] = /^([^:]+):\d+,\d+,([\w+/=,]+)$/.exec(entry) ?? [];
    if (namespace && bitmaps) holdings.set(namespace, bitmaps.split(',').map(partitionsIn));
  }
  return holdings;
}

function partitionsIn(bitmap: string): number[] {
  const bytes = Buffer.from(bitmap, 'base64');
  const partitions: number[] = [];
  for (let partition = 0; partition < PARTITIONS; partition++) {
    if ((bytes[partition >> 3] ?? 0) & (0x80 >> (partition & 7))) partitions.push(partition);
  }
  return partitions;
}

/** How much of each Aerospike namespace the loss of one zone, or of one host, would take. */
export function exposureOf(holders: Holder[]): Topology['namespaces'] {
  const names = new Set(holders.flatMap(({ holdings }) => [...holdings.keys()]));
  return [...names].sort().map((name) => {
    const owners = Array.from({ length: PARTITIONS }, (): Holder[] => []);
    for (const holder of holders) {
      for (const partition of holder.holdings.get(name)?.flat() ?? []) {
        owners[partition]?.push(holder);
      }
    }
    return {
      name,
      partitions: PARTITIONS,
      copies: Math.max(...holders.map(({ holdings }) => holdings.get(name)?.length ?? 0)),
      unowned: owners.filter((copies) => copies.length === 0).length,
      byZone: confinedTo('zone', holders, owners),
      byHost: confinedTo('host', holders, owners),
    };
  });
}

function confinedTo(domain: 'zone' | 'host', holders: Holder[], owners: Holder[][]) {
  const places = [...new Set(holders.map((holder) => holder[domain]))].sort();
  const owned = owners.filter((copies) => copies.length > 0);
  return places
    .map((name) => ({
      name,
      partitions: owned.filter((copies) => copies.every((copy) => copy[domain] === name)).length,
    }))
    .sort((a, b) => b.partitions - a.partitions);
}
