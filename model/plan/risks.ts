import type { DataLoss } from '../api/status';
import type { ServerConfig } from '../config/types';
import { copiesOf } from './replication';

export type Risk = DataLoss['risks'][number];

export function dropped(namespace: string): Risk {
  return {
    namespace,
    message: `Aerospike namespace ${namespace} is dropped, with all its records.`,
    remedy: 'Put the namespace back in the spec.',
  };
}

export function lastCopyLost(namespace: string, how: string, configs: ServerConfig[]): Risk {
  return {
    namespace,
    message: `${how} destroys records of Aerospike namespace ${namespace} that have no other copy.`,
    remedy:
      copiesOf(namespace, configs) > 1
        ? 'Bring the other pods that are down back first.'
        : 'Run at least two pods with a replication-factor of 2 or more, or undo the change.',
  };
}
