import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { podScripts } from '@/operator/pod/scripts';

// The other files are checked as part of the scripts that source them.
const entryPoints = Object.keys(podScripts).filter((name) => podScripts[name].startsWith('#!'));

test("the pod's scripts pass shellcheck", () => {
  const flags = ['--external-sources', '--check-sourced'];
  const { stdout, status } = spawnSync('shellcheck', [...flags, ...entryPoints], {
    cwd: 'operator/pod',
    encoding: 'utf8',
  });
  expect({ stdout, status }).toEqual({ stdout: '', status: 0 });
});
