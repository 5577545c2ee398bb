// Sets up and runs the lanes that are named, or the usual three. The rest goes to the test runner:
//   npm test -- sandbox racks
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

/** Most drills run on sandboxes too, so a word that picks files in that lane may mean one of them. */
const picksFiles = filters.some((arg) => !arg.startsWith('-'));
const joinsDrills = picksFiles && lanes.includes('sandbox');

await build({ withConsole: lanes.some((lane) => lane !== 'unit') });
for (const lane of lanes) {
  if (lane === 'browser') {
    installChromium();
    runTool('playwright', ['test', ...filters], env);
  } else if (lane === 'sandbox' && joinsDrills) {
    runTool('vitest', ['run', '--project=sandbox', '--project=drills', ...filters], env);
  } else if (lane !== 'drills' || !joinsDrills) {
    runTool('vitest', ['run', '--project', lane, ...filters], env);
  }
}
