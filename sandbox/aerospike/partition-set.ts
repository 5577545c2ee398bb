export const PARTITIONS = 4096;
export const SET_BYTES = PARTITIONS / 8;

/** One bit for each partition, highest bit first, as `replicas` sends them. */
export type PartitionSet = Uint8Array;

const BITS_IN_BYTE = Uint8Array.from(
  { length: 256 },
  (_, byte) => byte.toString(2).replaceAll('0', '').length,
);

export const noPartitions = (): PartitionSet => new Uint8Array(SET_BYTES);

export function addPartition(set: PartitionSet, partition: number): void {
  set[partition >> 3] = (set[partition >> 3] ?? 0) | (0x80 >> (partition & 7));
}

export function firstPartitions(howMany: number): PartitionSet {
  const set = noPartitions();
  for (let partition = 0; partition < howMany; partition++) addPartition(set, partition);
  return set;
}

export function count(set: PartitionSet): number {
  return set.reduce((sum, byte) => sum + (BITS_IN_BYTE[byte] ?? 0), 0);
}

export function union(sets: Iterable<PartitionSet>): PartitionSet {
  const result = noPartitions();
  for (const set of sets) set.forEach((byte, at) => (result[at] = (result[at] ?? 0) | byte));
  return result;
}

export function both(a: PartitionSet, b: PartitionSet): PartitionSet {
  return a.map((byte, at) => byte & (b[at] ?? 0));
}

export function without(a: PartitionSet, b: PartitionSet): PartitionSet {
  return a.map((byte, at) => byte & ~(b[at] ?? 0));
}
