import { setTimeout as sleep } from 'node:timers/promises';
import { memoryMiB } from '../meters';
import { percentile, report, rounded } from '../report';

const WORKERS = 2;
const PERIODS = 5;

/** Takes the clusters in turn: a warm restart, a pod restart, or a new cluster in its place. */
async function keepBusy(fleet, queue: string[], until: number) {
  let done = 0;
  for (; Date.now() < until; done++) {
    const name = queue.shift();
    const kind = ['WarmRestart', 'PodRestart'][done % 3];
    await (kind ? fleet.restart(name, kind) : fleet.remove(name));
    queue.push(...(kind ? [name] : await fleet.add(1)));
  }
  return done;
}

async function medianMemory(pid: number, milliseconds: number) {
  const samples = [];
  for (const end = Date.now() + milliseconds; Date.now() < end; await sleep(500)) {
    samples.push(memoryMiB(pid).now);
  }
  return percentile(samples, 50);
}

/** "Flat" is taken as the last fifth of the time within a tenth of the first. */
export async function churn({ options, fleet, gantry }) {
  await fleet.growTo(options.large);
  const milliseconds = options['churn-seconds'] * 1000;
  const [queue, until] = [[...fleet.names], Date.now() + milliseconds];
  const medians = [];
  const sample = async () => {
    while (medians.length < PERIODS) {
      medians.push(await medianMemory(gantry.pid, milliseconds / PERIODS));
      const seconds = rounded((medians.length * milliseconds) / PERIODS / 1000);
      report(
        `Memory with ${options.large} clusters, median up to ${seconds} s`,
        medians.at(-1),
        'MiB',
      );
    }
  };
  const workers = Array.from({ length: WORKERS }, () => keepBusy(fleet, queue, until));
  const [counts] = await Promise.all([Promise.all(workers), sample()]);
  const changes = counts.reduce((sum, count) => sum + count);
  report(
    `The last against the first, after ${changes} changes`,
    medians.at(-1) / medians[0],
    'times',
    1.1,
  );
}
