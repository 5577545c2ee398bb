import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { run } from './settings';

const CGROUPS = '/sys/fs/cgroup';
const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'];

/** The kubelet, containerd and CNI write here whatever they are told, so the lane covers them. */
export const FIXED_FOLDERS = ['/run', '/var/lib/kubelet', '/var/lib/cni', '/var/log/containers'];

/**
 * Runs `command` on a started lane, in new network, mount and PID namespaces. When their first
 * process ends, the kernel removes every process, mount and link in them. Only loop devices,
 * cgroups and files are left to remove here.
 */
export async function runIsolated(command: string[]): Promise<number> {
  const folder = fs.mkdtempSync(path.join(tmpdir(), 'gantry-lane-'));
  const mountPoints = FIXED_FOLDERS.filter((fixed) => !fs.existsSync(fixed));
  const cgroups = hierarchies().map((root) => path.join(root, path.basename(folder)));
  try {
    for (const made of [...mountPoints, ...cgroups]) fs.mkdirSync(made);
    return await runInNamespaces(folder, command);
  } finally {
    for (const cgroup of cgroups) await removeCgroup(cgroup);
    detachLoopDevices(path.join(folder, 'volumes'));
    fs.rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
    for (const made of mountPoints.filter(fs.existsSync)) fs.rmdirSync(made);
  }
}

async function runInNamespaces(folder: string, command: string[]) {
  const namespaces = ['--net', '--mount', '--pid', '--mount-proc', '--kill-child'];
  // As the first process, bash reaps the orphans that containerd's shims become. Node does not.
  const reaper = ['bash', '-c', '"$@"; exit', 'lane'];
  const inside = [process.execPath, '--import', 'tsx', path.join(import.meta.dirname, 'start.ts')];
  const child = spawn(
    'setpriv',
    ['--pdeathsig', 'KILL', 'unshare', ...namespaces, ...reaper, ...inside, ...command],
    { stdio: 'inherit', env: { ...process.env, GANTRY_LANE: folder } },
  );
  for (const signal of SIGNALS) process.on(signal, () => child.kill('SIGKILL'));
  const [code] = await once(child, 'exit');
  return code ?? 130;
}

/** The one cgroup v2 tree, or each tree of v1. */
function hierarchies() {
  const isTree = (folder: string) => fs.existsSync(path.join(folder, 'cgroup.procs'));
  return isTree(CGROUPS) ? [CGROUPS] : subfolders(CGROUPS).filter(isTree);
}

function subfolders(folder: string) {
  return fs
    .readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isDirectory())
    .map((entry) => path.join(folder, entry.name));
}

/** A cgroup is busy until the kernel has finished with its killed processes. */
async function removeCgroup(cgroup: string) {
  for (let attempt = 1; fs.existsSync(cgroup); attempt++) {
    for (const child of subfolders(cgroup)) await removeCgroup(child);
    try {
      fs.rmdirSync(cgroup);
    } catch (error) {
      if (attempt === 300) throw error;
      await sleep(100);
    }
  }
}

function detachLoopDevices(volumes: string) {
  if (!fs.existsSync(volumes)) return;
  const images = fs.readdirSync(volumes).filter((name) => name.endsWith('.img'));
  for (const image of images) detachFrom(path.join(volumes, image));
}

/** The kubelet holds a block volume by putting a second loop device on top of it. */
function detachFrom(file: string) {
  const devices = run('losetup', '--noheadings', '--output', 'NAME', '--associated', file);
  for (const device of devices.split(/\s+/).filter(Boolean)) {
    detachFrom(device);
    run('losetup', '--detach', device);
  }
}
