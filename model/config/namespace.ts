import type { NamespaceConfig } from './types';

export function factorOf({ settings }: NamespaceConfig): number {
  return Number(settings['replication-factor']);
}

export function allowsTtl({ settings }: NamespaceConfig): boolean {
  return Boolean(settings['nsup-period']) || settings['allow-ttl-without-nsup'] === true;
}
