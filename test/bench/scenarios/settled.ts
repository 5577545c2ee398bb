import { setTimeout as sleep } from 'node:timers/promises';
import { millisecondsOf } from '../fleet';
import { cpuSeconds, memoryMiB, requestsDuring, tally } from '../meters';
import { report } from '../report';

/** A split server stays Ready, so Kubernetes says nothing and only Gantry's own look can find it. */
async function timeToNotice({ space, fleet }, name: string) {
  await space.fault('split', { pod: `${name}-0-2` });
  return millisecondsOf(() => fleet.until(name, 'a problem', ({ problem }) => problem));
}

export async function settled({ options, space, fleet, gantry }) {
  await fleet.growTo(options.medium);
  const clusters = `${fleet.names.length} settled clusters`;
  const seconds = options['settled-seconds'];
  // Kubernetes' controllers are still catching up with the last pods.
  await sleep(5000);
  const requests = await requestsDuring(space, async () => {
    const before = cpuSeconds(gantry.pid);
    await sleep(seconds * 1000);
    const share = (cpuSeconds(gantry.pid) - before) / seconds;
    report(`CPU with ${clusters}, over ${seconds} s`, share * 100, '% of a core', 5);
  });
  const writes = requests.filter(({ request }) => !/^(GET|LIST) /.test(request));
  report('Writes to Kubernetes in that time, but for Leases', tally(writes), 'writes', 0);
  report(`Memory with ${clusters}`, memoryMiB(gantry.pid).now, 'MiB', 256);
  report('The most so far', memoryMiB(gantry.pid).peak, 'MiB', 256);

  const names = fleet.names.slice(0, options.few);
  const times = await Promise.all(names.map((name) => timeToNotice({ space, fleet }, name)));
  report(
    `A node that left is noticed, slowest of ${names.length}`,
    Math.max(...times) / 1000,
    's',
    30,
  );
  await space.heal();
  for (const name of names) await fleet.completed(name);
}
