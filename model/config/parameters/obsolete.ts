const storage = {
  'data-in-memory': 'Use a storage-engine of type memory, with a file or device behind it.',
  'write-block-size': 'Use flush-size, and max-record-size on the namespace for large records.',
  'post-write-queue': 'Use post-write-cache, which is in bytes.',
  'max-used-pct': 'Use stop-writes-used-pct.',
  'min-avail-pct': 'Use stop-writes-avail-pct.',
  'disable-odirect': 'Use read-page-cache.',
};

const obsoleteKeys: Record<string, Record<string, string>> = {
  service: {
    'nsup-period': 'Set it on each namespace.',
    'transaction-pending-limit': 'Set it on each namespace.',
    'scan-max-done': 'Use query-max-done.',
    'scan-threads-limit': 'Use query-threads-limit.',
    'transaction-queues': 'Use service-threads.',
    'transaction-threads-per-queue': 'Use service-threads.',
    'paxos-single-replica-limit': 'Remove it.',
  },
  'network.service': { 'external-address': 'Use access-address.' },
  namespace: {
    'memory-size':
      'Size the data with data-size in a memory storage-engine; stop-writes-sys-memory-pct, evict-indexes-memory-pct and evict-used-pct set the limits.',
    'high-water-memory-pct': 'Use evict-indexes-memory-pct, and evict-used-pct in storage-engine.',
    'high-water-disk-pct': 'Use evict-used-pct in storage-engine.',
    'evict-sys-memory-pct': 'Use evict-indexes-memory-pct.',
    'stop-writes-pct': 'Use stop-writes-sys-memory-pct.',
    'background-scan-max-rps': 'Use background-query-max-rps.',
    'single-scan-threads': 'Use single-query-threads.',
    'disable-nsup': 'Use nsup-period 0.',
    'single-bin': 'Remove it.',
    'data-in-index': 'Remove it.',
    'data-in-memory': storage['data-in-memory'],
  },
  memory: storage,
  device: storage,
};

/** What to write instead, for a key that stops today's servers. */
export function successorOf(context: string, key: string): string | undefined {
  const keys = obsoleteKeys[context];
  return keys && Object.hasOwn(keys, key) ? keys[key] : undefined;
}
