import type { Logger } from 'pino';
import type { InfoClient } from '@/clients/aerospike/info-client';
import type { KubeClient } from '@/clients/kubernetes';
import type { ChildSettings } from './children/build';
import type { OperatorMetrics } from './metrics';
import type { ProgressThrottle } from './status/progress';
import type { ClusterStore } from './store';

/** What it takes to look at a cluster and plan for it. The console has this too. */
export interface Observer {
  kube: KubeClient;
  store: ClusterStore;
  info: InfoClient;
  settings: Pick<ChildSettings, 'defaultZoneSpread'>;
}

export interface OperatorContext extends Observer {
  /** Refuses to write once this process is no longer the leader. */
  kube: KubeClient;
  /** The same check, for writes that go to Aerospike. */
  assertLeading: () => void;
  log: Logger;
  metrics: OperatorMetrics;
  progress: ProgressThrottle;
  settings: ChildSettings & { concurrency: number };
}
