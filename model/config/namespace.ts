import { DEFAULT_STOP_WRITES_USED_PCT } from './parameters/storage';
import type { NamespaceConfig } from './types';

export function factorOf({ settings }: NamespaceConfig): number {
  return Number(settings['replication-factor']);
}

/** 0 turns the server's limit off, which leaves the size of the storage as the limit. */
export function stopWritesPercent({ storage }: NamespaceConfig): number {
  return Number(storage['stop-writes-used-pct'] ?? DEFAULT_STOP_WRITES_USED_PCT) || 100;
}

/** How full the storage is when the server evicts records or stops writes, whichever comes first. */
export function fullAtPercent(namespace: NamespaceConfig): number {
  return Math.min(stopWritesPercent(namespace), Number(namespace.storage['evict-used-pct']) || 100);
}

export function allowsTtl({ settings }: NamespaceConfig): boolean {
  return Boolean(settings['nsup-period']) || settings['allow-ttl-without-nsup'] === true;
}
