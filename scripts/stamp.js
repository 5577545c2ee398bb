import { createHash } from 'node:crypto';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { root } from './shell.js';

/** A stamp lies beside a build's output and records the files that it was made from. */
export function stampOf(inputs) {
  const hash = createHash('sha256');
  for (const input of inputs) {
    const file = path.join(root, input);
    hash.update(input).update(existsSync(file) ? readFileSync(file) : 'missing');
  }
  return { inputs, digest: hash.digest('hex') };
}

export function readStamp(file) {
  try {
    return JSON.parse(readFileSync(path.join(root, file), 'utf8'));
  } catch {
    return { inputs: [] };
  }
}

export function writeStamp(file, stamp) {
  writeFileSync(path.join(root, file), JSON.stringify(stamp));
}
