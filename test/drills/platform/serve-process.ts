import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { afterAll, expect, vi } from 'vitest';

export const eventually = (check, timeout = 90_000) => vi.waitFor(check, { timeout, interval: 50 });

/** Call it at the top of a file. What it returns runs `gantry serve` until that file ends. */
export function serveLauncher(kubeconfig: string) {
  const children = [];
  afterAll(() => children.forEach((child) => child.kill('SIGKILL')));

  return (flags = [], env = {}) => {
    const defaults = ['--kubeconfig', kubeconfig, '--port=0', '--role=operator'];
    const child = spawn(process.execPath, ['dist/gantry.js', 'serve', ...defaults, ...flags], {
      env: { PATH: process.env.PATH, ...env },
      stdio: ['ignore', 'pipe', 'inherit'],
    });
    children.push(child);
    const log = [];
    createInterface(child.stdout).on('line', (line) => log.push(JSON.parse(line)));
    const exited = once(child, 'close').then(([code]) => code);
    let hasExited = false;
    void exited.then(() => (hasExited = true));
    const logged = async (pattern) => {
      const find = () => log.find(({ msg }) => pattern.test(msg));
      await vi.waitUntil(() => find() ?? hasExited, { timeout: 90_000 }).catch(() => {});
      expect(log.map(({ msg }) => msg).join('\n')).toMatch(pattern);
      return find();
    };
    const ready = async () => (await logged(/Gantry is ready/)).url;
    return {
      log,
      logged,
      ready,
      exited,
      signal: (name) => child.kill(name),
      stop: () => (child.kill('SIGTERM'), exited),
      async metric(name) {
        const text = await (await fetch(`${await ready()}/metrics`)).text();
        const line = text.split('\n').find((each) => each.startsWith(`${name} `));
        return Number(line?.slice(name.length));
      },
    };
  };
}
