import type { Logger } from 'pino';
import type { InfoClient } from '@/clients/aerospike/info-client';
import type { KubeClient } from '@/clients/kubernetes';
import type { Session } from '@/model/rest/session';
import type { Observer } from '@/operator/context';
import type { ClusterStore } from '@/operator/store';
import { Callers } from '../auth/caller';
import { SignOuts } from '../auth/sign-outs';
import { EditMarks } from './edit-marks';
import { EventHub } from './event-hub';
import { healthOf } from './health';
import { MetricsSampler } from './metrics-sampler';

export interface Dependencies {
  /** Acts as Gantry. Anything done on a caller's behalf uses the caller's own client. */
  kube: KubeClient;
  store: ClusterStore;
  info: InfoClient;
  log: Logger;
  settings: Omit<Session, 'user' | 'health'> & Observer['settings'];
  operatorRunning: () => boolean;
  /** Whether the API server has stopped answering. */
  isCutOff: () => boolean;
}

export function createServices(dependencies: Dependencies) {
  const { kube, store, settings } = dependencies;
  const health = () => healthOf(dependencies);
  const signOuts = new SignOuts();
  return {
    ...dependencies,
    health,
    callers: new Callers(kube, settings),
    signOuts,
    editMarks: new EditMarks([store.clusters, store.templates]),
    events: new EventHub(store, health, signOuts),
    sampler: new MetricsSampler(dependencies),
  };
}

export type Services = ReturnType<typeof createServices>;
