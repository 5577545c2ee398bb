import { expect } from 'vitest';

/** A stop this soon after a crash may have been decided, or admitted, before anyone could know. */
const CRASH_UNSEEN_MS = 2000;

function history({ evictions }, { stops, starts, volumeRuns, returns }) {
  return JSON.stringify({
    stops: stops.slice(-6),
    starts: starts.slice(-4),
    volumeRuns: volumeRuns.slice(-3),
    returns: returns.slice(-2),
    eviction: evictions.at(-1),
  });
}

/** What must hold at every moment, by the simulator's word. */
export async function expectSafe(cluster) {
  const { db, budget } = cluster;
  const record = await db.record();
  const broke = (promise) => `${db.name} ${promise}: ${history(cluster, record)}`;
  const crashes = record.stops.filter(({ cause }) => cause === 'crash');
  const followsCrash = ({ at }) =>
    crashes.some((crash) => crash.at <= at && at < crash.at + CRASH_UNSEEN_MS);
  const excess = record.stops.filter(
    (stop) =>
      stop.nodesOut > budget && (crashes.length === 0 || (stop.wasMember && !followsCrash(stop))),
  );
  expect(excess, broke('exceeded its budget')).toEqual([]);
  expect(record.lostPartitions, broke('lost partitions')).toBe(0);
  expect(record.evictedRecords, broke('evicted records')).toBe(0);
  const unforced = record.returns.filter(({ at }) => !crashes.some((crash) => crash.at < at));
  expect(unforced, broke('brought deleted records back')).toEqual([]);
}

/** Once it has settled, the status reports each return of deleted records, and raises no false alarm. */
export async function expectTrueReport(cluster) {
  const { db } = cluster;
  const record = await db.record();
  const { losses = [] } = (await db.get()).status;
  const broke = (promise) => `${db.name} ${promise}: ${history(cluster, record)}`;
  const hasCrashed = record.stops.some(({ cause }) => cause === 'crash');
  const groundless = losses.filter(({ kind }) => kind !== 'Returned' || !hasCrashed);
  expect(groundless, broke('reported a loss that no fault caused')).toEqual([]);
  const last = record.returns.at(-1);
  // Times in the status are whole seconds.
  const isReported = !last || losses.some(({ time }) => Date.parse(time) > last.at - 2000);
  expect(isReported, broke(`did not report a return, only ${JSON.stringify(losses)}`)).toBe(true);
}
