import { join } from 'node:path';
import { ControlClient } from '@/sandbox/control/client';
import { startTestSandbox, TEST_PACE } from '@/test/support/test-sandbox';
import { reserveSpareNode } from './spare-node';

/** Starts the sandbox and the Gantry that every test shares, unless the environment names them. */
export default async function setUp() {
  const named = process.env.GANTRY_TEST_SANDBOX;
  if (named) {
    await new ControlClient(named).setPace(TEST_PACE);
    return reserveSpareNode(join(named, 'kubeconfig'));
  }
  const sandbox = await startTestSandbox();
  try {
    const { url } = await sandbox.startGantry({ role: 'all' });
    await reserveSpareNode(sandbox.kubeconfig);
    Object.assign(process.env, { GANTRY_TEST_SANDBOX: sandbox.folder, GANTRY_TEST_URL: url });
  } catch (error) {
    await sandbox.stop();
    throw error;
  }
  return sandbox.stop;
}
