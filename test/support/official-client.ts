import { execFile } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { promisify } from 'node:util';
import { cacheFolder } from '@/sandbox/control-plane/binaries';

const VERSION = '6.7.1';
const FOLDER = path.join(cacheFolder(), `aerospike-client-${VERSION}`);

/** Aerospike's own client. It is a large native addon, so it lives in the cache, not in the project. */
export async function loadOfficialClient() {
  await installOfficialClient();
  return createRequire(path.join(FOLDER, 'package.json'))('aerospike');
}

/** Beside the target and then by rename, so that nobody finds half an installation. */
export async function installOfficialClient() {
  if (existsSync(FOLDER)) return;
  mkdirSync(cacheFolder(), { recursive: true });
  const cwd = mkdtempSync(`${FOLDER}-partial-`);
  try {
    writeFileSync(path.join(cwd, 'package.json'), '{}');
    const flags = ['--prefix', cwd, '--ignore-scripts', '--no-audit', '--no-fund'];
    await promisify(execFile)('npm', ['install', ...flags, `aerospike@${VERSION}`], { cwd });
    if (!existsSync(FOLDER)) renameSync(cwd, FOLDER);
  } finally {
    rmSync(cwd, { recursive: true, force: true });
  }
}
