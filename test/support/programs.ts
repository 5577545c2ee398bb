import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { cacheFolder, findProgram } from '@/sandbox/control-plane/binaries';
import { KUBERNETES_VERSION } from '@/sandbox/control-plane/download';

export const ROOT = join(import.meta.dirname, '../..');
export const BUNDLE = join(ROOT, 'dist/gantry.js');

/** Never rejects for an exit code: the test looks at it. */
export async function runProgram(file: string, args: string[], { input = '', env = {} } = {}) {
  const child = spawn(file, args, { env: { ...process.env, ...env } });
  child.stdin.on('error', () => undefined).end(input);
  const [stdout, stderr, [exitCode]] = await Promise.all([
    text(child.stdout),
    text(child.stderr),
    once(child, 'close'),
  ]);
  return { stdout, stderr, exitCode };
}

export const runGantry = (args: string[], options = {}) =>
  runProgram(process.execPath, [BUNDLE, ...args], options);

export function kubectlPath() {
  const cached = join(cacheFolder(), `kubernetes-${KUBERNETES_VERSION}/bin`);
  const path =
    findProgram('kubectl', [process.env.GANTRY_KUBE_BIN || cached]) ?? findProgram('kubectl');
  if (!path) throw new Error('These tests need kubectl, in GANTRY_KUBE_BIN or on PATH.');
  return path;
}
