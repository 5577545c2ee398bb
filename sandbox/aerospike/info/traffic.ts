import type { SimulatedServer } from '../server';

const PER_SECOND = { read: 900, write: 300 };
const SWELL_SECONDS = 14;
const SWELL = 0.25;
/** The share of requests slower than 1, 2, 4, ... ms. */
const SLOW_PERCENT = { read: [1.4, 0.35, 0.06], write: [4.8, 1.3, 0.25, 0.03] };
const BUCKETS = 17;

type Kind = keyof typeof PER_SECOND;

/** Made-up client traffic that swells and ebbs. `total` is the integral of `rate`, so they agree. */
export function traffic(server: SimulatedServer, kind: Kind): { rate: number; total: number } {
  if (!server.view || !server.cluster.workload.wanted) return { rate: 0, total: 0 };
  const angle = (time: number) => time / 1000 / SWELL_SECONDS;
  const [began, now] = [angle(server.startedAt), angle(Date.now())];
  const area = now - began + SWELL * (Math.cos(began) - Math.cos(now));
  return {
    rate: PER_SECOND[kind] * (1 + SWELL * Math.sin(now)),
    total: Math.floor(PER_SECOND[kind] * SWELL_SECONDS * area),
  };
}

export function histogram(server: SimulatedServer, kind: Kind): string {
  const { rate } = traffic(server, kind);
  const load = (rate / PER_SECOND[kind]) * (server.view?.isMigrating ? 3 : 1);
  const slow = Array.from({ length: BUCKETS }, (_, at) => (SLOW_PERCENT[kind][at] ?? 0) * load);
  return ['msec', rate.toFixed(1), ...slow.map((percent) => percent.toFixed(2))].join(',');
}
