/** `npm run test:kubelet [-- VITEST ARGS]`, or `-- --exec COMMAND...` to run anything else in the lane. */
import { SandboxError } from '@/sandbox/sandbox-error';
import { checkMachine, installPrograms } from './lane/install';
import { runIsolated } from './lane/isolation';

const args = process.argv.slice(2);
const command =
  args[0] === '--exec'
    ? args.slice(1)
    : ['node_modules/.bin/vitest', 'run', '--config', 'test/kubelet/vitest.config.ts', ...args];

try {
  checkMachine();
  await installPrograms();
  process.exitCode = await runIsolated(command);
} catch (error) {
  if (!(error instanceof SandboxError)) throw error;
  console.error(error.message);
  process.exitCode = 1;
}
