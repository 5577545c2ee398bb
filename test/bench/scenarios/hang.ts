import { report } from '../report';

const TRIALS = 10;

/** The hanging clusters each have a restart to do, so Gantry keeps asking their servers. */
export async function hang({ options, space, fleet }) {
  await fleet.growTo(Math.max(options.medium, options.hanging + 1));
  const hanging = fleet.names.slice(0, options.hanging);
  const healthy = fleet.names.slice(options.hanging, options.hanging + TRIALS);
  for (const cluster of hanging) await space.fault('hang', { cluster });
  const held = hanging.map((name) => fleet.restart(name, 'WarmRestart', [`${name}-0-0`]));
  for (const name of hanging) await fleet.until(name, 'a problem', ({ problem }) => problem);

  const delays = [];
  for (const name of healthy) {
    const askedAt = Date.now();
    await fleet.restart(name, 'WarmRestart', [`${name}-0-0`]);
    delays.push((await space.cluster(name).record()).stops.at(-1).at - askedAt);
  }
  const what = `From request to stop while ${hanging.length} clusters hang, slowest of ${delays.length}`;
  report(what, Math.max(...delays), 'ms', 1000);
  await space.heal();
  await Promise.all(held);
}
