import { ControlClient } from '@/sandbox/control/client';
import { buildServer } from '@/scripts/build-server.js';
import { chartAccountFlags } from './chart-account';
import { installOfficialClient } from './official-client';
import { DEFAULT_ROLE, startTestSandbox, TEST_PACE, type TestSandbox } from './test-sandbox';

/**
 * The operator runs under the chart's ServiceAccount, so that a missing right fails a test. The console
 * runs apart, as the administrator, because that account may not create clusters.
 */
async function startGantries({ startGantry, kubeconfig }: TestSandbox) {
  if (DEFAULT_ROLE === 'none') return undefined;
  const [pages] = await Promise.all([
    DEFAULT_ROLE === 'operator' ? undefined : startGantry({ role: 'console' }),
    startGantry({ role: 'operator', flags: await chartAccountFlags(kubeconfig) }),
  ]);
  return pages?.url;
}

/** Starts the sandbox and the Gantry that the lane's tests share, unless one is named. */
export default async function setUp({ provide }) {
  const { GANTRY_TEST_SANDBOX: folder, GANTRY_TEST_URL: url } = process.env;
  await Promise.all([buildServer(), installOfficialClient()]);
  if (folder) {
    await new ControlClient(folder).setPace(TEST_PACE);
    return void provide('shared', { folder, url });
  }
  const sandbox = await startTestSandbox();
  try {
    provide('shared', { folder: sandbox.folder, url: await startGantries(sandbox) });
  } catch (error) {
    await sandbox.stop();
    throw error;
  }
  return sandbox.stop;
}
