import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { privateTest as test } from '../../support/fixtures';
import { BUNDLE } from '../../support/programs';
import { WEIGHTS } from './faults';
import { runChaos } from './run-chaos';

const seed = Number(process.env.CHAOS_SEED ?? 1);
const faults = Number(process.env.CHAOS_FAULTS ?? 30);

test(
  `nothing is lost under ${faults} faults (seed ${seed})`,
  { timeout: 600_000 + faults * 6000 },
  async ({ sandbox, space, expect }) => {
    const outcome = await runChaos({ sandbox, space, seed, faults });
    console.log(outcome);
    expect(Object.keys(outcome.faults).sort()).toEqual(Object.keys(WEIGHTS).sort());
  },
);

test('such a run fails once the gate is removed', async ({ sandbox, space, expect }) => {
  const gate = /function gateWait\(.*\) \{/;
  const source = readFileSync(BUNDLE, 'utf8');
  expect(source).toMatch(gate);
  const bundle = join(sandbox.folder, 'without-gate.mjs');
  writeFileSync(bundle, source.replace(gate, '$& return undefined;'));

  // It ends at the first broken promise, so the large number only leaves room for lucky races.
  await expect(runChaos({ sandbox, space, seed, faults: 200, bundle })).rejects.toThrow(
    /exceeded its budget|lost partitions/,
  );
});
