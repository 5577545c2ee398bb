// Copies what a built Gantry needs at run time into a folder: the whole of the container image's /app.
import { execFileSync } from 'node:child_process';
import { cpSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { root } from './shell.js';

const NEVER_LOADED =
  /\.(map|d\.ts)$|\/next\/dist\/(docs|esm|bundle-analyzer)$|\.dev\.js$|\.development\.js$/;

const [target] = process.argv.slice(2);
if (!target) throw new Error('Usage: node scripts/assemble.js FOLDER');

for (const file of [...packedFiles(), ...runtimePackages()]) {
  cpSync(path.join(root, file), path.join(target, file), {
    recursive: true,
    filter: (source) => !NEVER_LOADED.test(source),
  });
}

function packedFiles() {
  const report = execFileSync('npm', ['pack', '--dry-run', '--json', '--ignore-scripts'], {
    cwd: root,
  });
  return JSON.parse(report)[0].files.map((file) => file.path);
}

/** The optional ones are Next's compiler and image tools, which only a build uses. */
function runtimePackages() {
  const { packages } = JSON.parse(readFileSync(path.join(root, 'package-lock.json'), 'utf8'));
  return Object.entries(packages)
    .filter(
      ([folder, { dev, optional, devOptional }]) => folder && !dev && !optional && !devOptional,
    )
    .map(([folder]) => folder);
}
