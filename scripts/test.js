// Sets up and runs the lanes that are named, or the usual three. The rest goes to the test runner:
//   npm test -- sandbox leader
import { installChromium } from './chromium.js';
import { runTool } from './shell.js';
import { build } from './targets.js';

const USUAL_LANES = ['unit', 'sandbox', 'browser'];
const LANES = [...USUAL_LANES, 'drills', 'package'];

/** The control planes are many and short-lived, so they trade memory and durability for CPU. */
const env = { GOGC: '300', ETCD_UNSAFE_NO_FSYNC: 'true' };

const args = process.argv.slice(2);
const named = args.filter((arg) => LANES.includes(arg));
const filters = args.filter((arg) => !LANES.includes(arg));
const lanes = named.length > 0 ? named : USUAL_LANES;

/** A word that picks files in the sandbox lane finds the drills too: they also run on sandboxes. */
function projectsOf(lane) {
  const picksFiles = filters.some((arg) => !arg.startsWith('-'));
  const withDrills = lane === 'sandbox' && picksFiles && !lanes.includes('drills');
  return [lane, ...(withDrills ? ['drills'] : [])].map((name) => `--project=${name}`);
}

await build({ withConsole: lanes.some((lane) => lane !== 'unit') });
for (const lane of lanes) {
  if (lane === 'browser') {
    installChromium();
    runTool('playwright', ['test', ...filters], env);
  } else {
    runTool('vitest', ['run', ...projectsOf(lane), ...filters], env);
  }
}
