import { follow, openStream } from '../event-stream';
import { poll } from '../fleet';
import { report } from '../report';

/** Long, so that the sockets' own buffers fill soon. */
const REASON = 'x'.repeat(30_000);
const BUSY_CLUSTERS = 10;

/** A viewer's backlog is all that it gets once it reads again, in Gantry and in the sockets. */
async function backlogAfter(megabytes: number, { fleet, gantry }) {
  const [reading, stalling] = await Promise.all([openStream(gantry.url), openStream(gantry.url)]);
  const sent = follow(reading);
  const names = fleet.names.slice(0, BUSY_CLUSTERS);
  for (let change = 0; sent.bytes < megabytes * 1e6; change++) {
    await Promise.all(names.map((name) => fleet.showReason(name, `${change} ${REASON}`)));
  }
  const backlog = follow(stalling);
  const isCaughtUp = async () => {
    await fleet.showReason(names[0], `mark-last. ${Date.now()}`);
    return backlog.marks.has('mark-last.');
  };
  await poll('the stalled viewer to catch up', isCaughtUp, 200);
  for (const stream of [reading, stalling]) stream.destroy();
  report(`Backlog of a viewer that slept through ${megabytes} MB`, backlog.bytes / 1e6, 'MB');
  return backlog.bytes;
}

export async function stalled(bench) {
  await bench.fleet.growTo(BUSY_CLUSTERS);
  const [short, long] = [await backlogAfter(6, bench), await backlogAfter(12, bench)];
  report('Growth of the backlog when the events double', long / short, 'times', 1.1);
}
