import { Counter, Gauge, Histogram, type Registry } from 'prom-client';

export interface OperatorMetrics {
  passFinished(result: 'ok' | 'error', seconds: number): void;
  queued(depth: number): void;
  restarted(kind: string): void;
}

export function createOperatorMetrics(registry: Registry): OperatorMetrics {
  const registers = [registry];
  const passes = new Histogram({
    name: 'gantry_pass_duration_seconds',
    help: 'Reconcile passes and how long they took',
    labelNames: ['result'],
    buckets: [0.005, 0.025, 0.1, 0.5, 2.5, 10],
    registers,
  });
  const queue = new Gauge({
    name: 'gantry_queue_depth',
    help: 'Clusters that wait for a pass',
    registers,
  });
  const restarts = new Counter({
    name: 'gantry_restarts_total',
    help: 'Server restarts that Gantry began',
    labelNames: ['kind'],
    registers,
  });
  return {
    passFinished: (result, seconds) => passes.observe({ result }, seconds),
    queued: (depth) => queue.set(depth),
    restarted: (kind) => restarts.inc({ kind }),
  };
}
