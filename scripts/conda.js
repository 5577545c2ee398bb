import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync } from 'node:fs';
import { homedir } from 'node:os';
import path from 'node:path';
import { findProgram } from './shell.js';

/** A self-contained program from PATH, or else from conda-forge, installed once into Gantry's cache. */
export function ensureProgram(name, condaPackage) {
  const cache = path.join(process.env.XDG_CACHE_HOME || path.join(homedir(), '.cache'), 'gantry');
  const cached = path.join(cache, name);
  const found = findProgram(name) ?? (existsSync(cached) && cached);
  if (found) return found;

  const conda = ['micromamba', 'mamba', 'conda'].map(findProgram).find(Boolean);
  if (!conda)
    throw new Error(`Install ${name}, or micromamba so that it can be installed for you.`);
  console.error(`Installing ${name}…`);
  mkdirSync(cache, { recursive: true });
  const scratch = mkdtempSync(`${cached}-partial-`);
  try {
    const prefix = path.join(scratch, 'prefix');
    const from = ['--override-channels', '--channel', 'conda-forge'];
    execFileSync(conda, ['create', '--yes', '--quiet', '--prefix', prefix, ...from, condaPackage]);
    renameSync(path.join(prefix, 'bin', name), cached);
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
  return cached;
}
