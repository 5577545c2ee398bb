import { randomUUID } from 'node:crypto';
import { kinds } from '@/clients/kubernetes';
import { CLUSTER_KIND } from '@/model/api/cluster';
import { API_VERSION, FIELD_MANAGER } from '@/model/names';
import { now } from './clock';
import type { OperatorContext } from './context';
import type { Cluster } from './store';

const MAX_MESSAGE_LENGTH = 1024;

export interface ClusterEvent {
  reason: string;
  message: string;
  warning?: boolean;
}

/** Logs it and writes a Kubernetes Event. No pass waits for that, or fails with it. */
export function recordEvent(
  { kube, log }: OperatorContext,
  { metadata: { name, namespace, uid } }: Cluster,
  { reason, message, warning }: ClusterEvent,
): void {
  log[warning ? 'warn' : 'info']({ cluster: `${namespace}/${name}`, reason }, message);
  const time = now();
  // Event times have whole seconds, so the name keeps those of one second in order.
  const suffix = `${Date.now().toString(16)}${randomUUID().slice(0, 4)}`;
  kube
    .create(kinds.event, {
      metadata: { namespace, name: `${name}.${suffix}` },
      involvedObject: { apiVersion: API_VERSION, kind: CLUSTER_KIND, name, namespace, uid },
      type: warning ? 'Warning' : 'Normal',
      reason,
      message: message.slice(0, MAX_MESSAGE_LENGTH),
      source: { component: FIELD_MANAGER },
      firstTimestamp: time,
      lastTimestamp: time,
      count: 1,
    })
    .catch((err: unknown) => log.debug({ err }, 'An event was not recorded'));
}
