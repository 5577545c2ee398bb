import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync } from 'node:fs';
import { homedir } from 'node:os';
import path from 'node:path';
import { findProgram, root } from './shell.js';

export const chart = path.join(root, 'deploy/chart');

/** Helm from PATH, or else conda-forge's, installed once into Gantry's cache. */
export function ensureHelm() {
  const cache = path.join(process.env.XDG_CACHE_HOME || path.join(homedir(), '.cache'), 'gantry');
  const cached = path.join(cache, 'helm');
  const found = findProgram('helm') ?? (existsSync(cached) && cached);
  if (found) return found;

  const conda = ['micromamba', 'mamba', 'conda'].map(findProgram).find(Boolean);
  if (!conda) throw new Error('Install Helm, or micromamba so that it can be installed for you.');
  console.error('Installing Helm…');
  mkdirSync(cache, { recursive: true });
  const scratch = mkdtempSync(`${cached}-partial-`);
  try {
    const prefix = path.join(scratch, 'prefix');
    const from = ['--override-channels', '--channel', 'conda-forge'];
    execFileSync(conda, [
      'create',
      '--yes',
      '--quiet',
      '--prefix',
      prefix,
      ...from,
      'kubernetes-helm',
    ]);
    renameSync(path.join(prefix, 'bin/helm'), cached);
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
  return cached;
}

export function renderChart(...flags) {
  const args = ['template', 'gantry', chart, '--namespace=gantry-system', '--kube-version=1.34.0'];
  return execFileSync(ensureHelm(), [...args, ...flags], {
    encoding: 'utf8',
    stdio: 'pipe',
    maxBuffer: 2 ** 25,
  });
}
