import { execFile } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { ProcessGroup, untilReady } from '@/sandbox/control-plane/processes';
import { ON_LAPTOP } from '../lane/network';
import { lanePath } from '../lane/settings';

const LOG = lanePath('gantry/logs/gantry.log');

/** Runs `gantry serve` where it can reach the API server and no pod. Resolves to its stop. */
export async function startGantry(): Promise<() => Promise<void>> {
  const processes = await ProcessGroup.open(lanePath('gantry'));
  const serve = ['serve', '--role', 'operator', '--kubeconfig', lanePath('kubeconfig')];
  const command = [...ON_LAPTOP, process.execPath, 'dist/gantry.js', ...serve];
  await untilReady(processes.start({ name: 'gantry', command }), 'Gantry', isReady);
  return () => processes.close();
}

async function isReady() {
  const probe = "fetch('http://127.0.0.1:8080/readyz').then((r) => process.exit(r.ok ? 0 : 1))";
  return succeedsOnLaptop(process.execPath, '-e', probe);
}

export function succeedsOnLaptop(...command: string[]): Promise<boolean> {
  const [program, ...args] = [...ON_LAPTOP, ...command];
  return new Promise((resolve) => execFile(program, args, (error) => resolve(!error)));
}

export function gantryLog(namespace: string): string[] {
  const lines = existsSync(LOG) ? readFileSync(LOG, 'utf8').split('\n') : [];
  return lines.filter((line) => line.includes(namespace));
}
