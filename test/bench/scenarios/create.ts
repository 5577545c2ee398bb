import { setTimeout as sleep } from 'node:timers/promises';
import { applyDirectly, copyChildren, onNewSandbox } from '../baseline';
import { Fleet, millisecondsOf } from '../fleet';
import { cpuByProgram } from '../meters';
import { percentile, report, rounded } from '../report';

/** `OrderedReady` is the default. The baseline starts all pods at once, as `Parallel` does. */
const POLICIES = ['OrderedReady', 'Parallel'];
const SMALL_BATCHES = 3;

async function timeBatch({ folder }, count: number, add) {
  // So that the controllers have caught up with the batch before.
  await sleep(2000);
  const before = cpuByProgram(folder);
  const ms = await millisecondsOf(() => add(count));
  const spent = Object.entries(cpuByProgram(folder)).map(([program, seconds]) => [
    program,
    rounded(((seconds - before[program]) * 1000) / count),
  ]);
  return { ms, cpu: Object.fromEntries(spent) };
}

/** Every contender gets a new sandbox and the same batches: one to warm up, small ones, a large one. */
async function timeBatches(who: string, sandbox, { few, many }, add) {
  await add(few);
  const small = [];
  while (small.length < SMALL_BATCHES) small.push(await timeBatch(sandbox, few, add));
  const medianMs = percentile(
    small.map(({ ms }) => ms),
    50,
  );
  const batches = {
    [few]: small.find(({ ms }) => ms === medianMs),
    [many]: await timeBatch(sandbox, many, add),
  };
  for (const [count, { ms, cpu }] of Object.entries(batches)) {
    report(`${count} clusters, ${who}`, ms / 1000, 's');
    console.log(`    ms of CPU for each: ${JSON.stringify(cpu)}`);
  }
  return batches;
}

function timeGantry(podManagementPolicy: string, options) {
  return onNewSandbox(async (space, sandbox) => {
    await sandbox.startGantry({ role: 'all', webhooks: true });
    const fleet = new Fleet(space);
    const add = (count: number) => fleet.add(count, { podSpec: { podManagementPolicy } });
    return timeBatches(podManagementPolicy, sandbox, options, add).finally(() => fleet.close());
  });
}

export async function create({ options, space, fleet }) {
  const { few, many } = options;
  await fleet.growTo(1);
  const pattern = await copyChildren(space, fleet.names[0]);
  const direct = await onNewSandbox((bare, sandbox) => {
    let serial = 0;
    return timeBatches('children applied directly', sandbox, options, (length: number) => {
      const names = Array.from({ length }, () => `bare-${serial++}`);
      return applyDirectly(bare, pattern, names);
    });
  });
  for (const policy of POLICIES) {
    const batches = await timeGantry(policy, options);
    for (const count of [few, many]) {
      const ratio = batches[count].ms / direct[count].ms;
      report(`${count} clusters, ${policy}: against direct`, ratio, 'times', 1.5);
    }
    const growth = batches[many].cpu.serve / batches[few].cpu.serve;
    report(`${policy}: Gantry's CPU for each of ${many}, against ${few}`, growth, 'times', 1.5);
  }
}
