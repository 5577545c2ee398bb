import { setTimeout as sleep } from 'node:timers/promises';
import { applyDirectly, copyChildren, withoutGantry } from '../baseline';
import { millisecondsOf } from '../fleet';
import { cpuSeconds } from '../meters';
import { report } from '../report';

/** `OrderedReady` is the default. The baseline starts all pods at once, as `Parallel` does. */
const POLICIES = ['OrderedReady', 'Parallel'];

/** So that the controllers have caught up with the batch before. */
const rest = () => sleep(3000);

/** Returns Gantry's CPU time for each cluster, by policy. */
async function compare({ fleet, gantry }, count: number, applyBare) {
  await rest();
  const direct = await millisecondsOf(() => applyBare(count));
  report(`${count} clusters: children applied directly`, direct / 1000, 's');
  const cpu = {};
  for (const policy of POLICIES) {
    await rest();
    const before = cpuSeconds(gantry.pid);
    const spec = { podSpec: { podManagementPolicy: policy } };
    const operated = await millisecondsOf(() => fleet.add(count, spec));
    cpu[policy] = ((cpuSeconds(gantry.pid) - before) * 1000) / count;
    report(`${count} clusters, ${policy}: Gantry`, operated / 1000, 's');
    report(`${count} clusters, ${policy}: against direct`, operated / direct, 'times', 1.5);
    report(`${count} clusters, ${policy}: Gantry's CPU for each`, cpu[policy], 'ms');
  }
  return cpu;
}

export async function create(bench) {
  const { few, many } = bench.options;
  await bench.fleet.growTo(few);
  const pattern = await copyChildren(bench.space, bench.fleet.names[0]);
  await withoutGantry(async (bare) => {
    let serial = 0;
    const applyBare = (length: number) =>
      applyDirectly(
        bare,
        pattern,
        Array.from({ length }, () => `bare-${serial++}`),
      );
    // Gantry's sandbox is warm by now, so this one should be too.
    await applyBare(few);
    const small = await compare(bench, few, applyBare);
    const large = await compare(bench, many, applyBare);
    for (const policy of POLICIES) {
      const what = `${policy}: CPU for each of ${many}, against each of ${few}`;
      report(what, large[policy] / small[policy], 'times', 1.5);
    }
  });
}
