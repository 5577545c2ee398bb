import { readdirSync, statSync } from 'node:fs';
import path from 'node:path';
import { build } from 'esbuild';
import { root, runTool } from './shell.js';
import { readStamp, stampOf, writeStamp } from './stamp.js';

const STAMP = '.next/stamp.json';
const SETTINGS = ['next.config.js', 'postcss.config.js', 'package-lock.json'];

export async function buildConsole() {
  const stamp = stampOf([...(await consoleSources()), ...SETTINGS]);
  if (stamp.digest === readStamp(STAMP).digest) return;
  console.error('Building the console…');
  runTool('next', ['build'], { NEXT_TELEMETRY_DISABLED: '1', NODE_ENV: 'production' });
  writeStamp(STAMP, stamp);
}

/** Everything under app/ and all that it imports, so that operator changes rebuild no page. */
async function consoleSources() {
  const files = readdirSync(path.join(root, 'app'), { recursive: true })
    .map((file) => `app/${file}`)
    .filter((file) => statSync(path.join(root, file)).isFile());
  const { metafile } = await build({
    absWorkingDir: root,
    entryPoints: files.filter((file) => /\.tsx?$/.test(file)),
    outdir: 'unwritten',
    bundle: true,
    packages: 'external',
    loader: { '.css': 'empty', '.sh': 'empty' },
    metafile: true,
    write: false,
    logLevel: 'error',
  });
  return [...new Set([...files, ...Object.keys(metafile.inputs)])].sort();
}
