import { TEST_PACE } from '../../support/test-sandbox';
import { applyDirectly, copyChildren, rollByScript, onNewSandbox } from '../baseline';
import { millisecondsOf } from '../fleet';
import { percentile, report } from '../report';

const KINDS = ['PodRestart', 'WarmRestart'];

/** From each moment of stability to the next stop, within a roll. Both are the simulator's times. */
function gapsIn({ stops, stableAt }, pods: number) {
  return stops
    .filter((_, index) => index % pods > 0)
    .map((stop) => stop.at - stableAt.findLast(({ at }) => at <= stop.at).at);
}

async function safeRecord(space, name: string, restarts: number) {
  const record = await space.cluster(name).record();
  const { stops, lostPartitions, maxNodesOut } = record;
  if (stops.length !== restarts || lostPartitions > 0 || maxNodesOut > 1) {
    throw new Error(`${name} was not rolled safely: ${JSON.stringify(stops)}`);
  }
  return record;
}

/** Gantry and the script roll at the same time, so that both meet the same load. */
export async function restart({ options: { pods, rounds, ...options }, space, fleet }) {
  const names = await fleet.add(KINDS.length, { size: pods });
  const pattern = await copyChildren(space, names[0]);
  const gaps = await onNewSandbox(async (bare) => {
    await applyDirectly(bare, pattern, names, pods);
    for (const each of [space, bare]) await each.pace({ migrationMs: options['migration-ms'] });
    const timeRolls = (roll) =>
      millisecondsOf(async () => {
        for (let round = 0; round < rounds; round++) await roll();
      });
    const compare = async (kind: string, index: number) => {
      const name = names[index];
      const [gantry, script] = await Promise.all([
        timeRolls(() => fleet.restart(name, kind)),
        timeRolls(() => rollByScript(bare, name, kind)),
      ]);
      await safeRecord(bare, name, pods * rounds);
      report(`${kind} of ${pods} pods: the script`, script / rounds / 1000, 's');
      report(`${kind} of ${pods} pods: Gantry`, gantry / rounds / 1000, 's');
      report(`${kind}: Gantry against the script`, gantry / script, 'times', 1.1);
      return gapsIn(await safeRecord(space, name, pods * rounds), pods);
    };
    return (await Promise.all(KINDS.map(compare))).flat();
  });
  report(`From stable to the next stop, p95 of ${gaps.length}`, percentile(gaps, 95), 'ms', 500);
  await space.pace(TEST_PACE);
  await Promise.all(names.map((name) => fleet.remove(name)));
}
