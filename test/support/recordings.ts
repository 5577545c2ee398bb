import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from './programs';

/** One file for each release, and one stored object on each line. */
export const RECORDINGS = join(ROOT, 'test/fixtures/upgrade');

export function readRecordings() {
  return readdirSync(RECORDINGS).map((file) => {
    const lines = readFileSync(join(RECORDINGS, file), 'utf8').trim().split('\n');
    const objects = lines.map((line) => JSON.parse(line));
    const ofKind = (kind: string) => objects.filter((object) => object.kind === kind);
    return { release: file.replace('.jsonl', ''), objects, ofKind };
  });
}
